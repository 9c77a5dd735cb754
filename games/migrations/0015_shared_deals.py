from django.db import migrations, models


def primary_key() -> models.Field:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0014_presence_of_a_person")]

    operations = [
        migrations.CreateModel(
            name="SharedDeal",
            fields=[
                ("id", primary_key()),
                ("deck", models.CharField(max_length=160)),
                (
                    "first",
                    models.PositiveSmallIntegerField(
                        help_text="The first bidder, or else the landlord"
                    ),
                ),
                ("has_bidding", models.BooleanField()),
                (
                    "opens_at",
                    models.DateTimeField(
                        help_text="Until then, only those who finish it see its cards"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredAnswer",
            fields=[
                ("id", primary_key()),
                (
                    "earlier_plays",
                    models.CharField(help_text="Rank strings, joined by commas", max_length=255),
                ),
                (
                    "play",
                    models.CharField(
                        blank=True, help_text="A rank string; empty is a pass", max_length=20
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        "games.shareddeal", models.CASCADE, related_name="answers", db_index=False
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("deal", "earlier_plays"), name="one_stored_answer"
                    )
                ]
            },
        ),
        migrations.AddField(
            "game",
            "shared_deal",
            models.ForeignKey("games.shareddeal", models.PROTECT, null=True, related_name="games"),
        ),
        migrations.AddField(
            "dailydeal",
            "shared",
            models.OneToOneField(
                "games.shareddeal", models.PROTECT, null=True, related_name="daily"
            ),
        ),
    ]
