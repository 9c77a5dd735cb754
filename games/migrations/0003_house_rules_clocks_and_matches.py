import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.games


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_seat_timed_out"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="clock",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Seconds a turn; 0 is no clock"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="clock_from",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="No turn began before this"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="clumped",
            field=models.BooleanField(default=False, verbose_name="No shuffle"),
        ),
        migrations.AddField(
            model_name="game",
            name="doubling",
            field=models.BooleanField(default=False, verbose_name="Doubling"),
        ),
        migrations.AddField(
            model_name="game",
            name="forfeit",
            field=models.PositiveSmallIntegerField(help_text="The seat that left", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="hurried_ply",
            field=models.PositiveIntegerField(help_text="A turn that was given a clock", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="pace",
            field=models.CharField(
                blank=True,
                choices=[("real", "Lifelike"), ("quick", "Quick"), ("instant", "Instant")],
                help_text="Or the player's own",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="clumped",
            field=models.BooleanField(default=False, verbose_name="No shuffle"),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="doubling",
            field=models.BooleanField(default=False, verbose_name="Doubling"),
        ),
        migrations.AddField(
            model_name="member",
            name="is_away",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="is_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="portrait",
            field=models.CharField(
                choices=[
                    ("person-0", "Young man"),
                    ("person-1", "Young woman"),
                    ("person-2", "Uncle"),
                    ("aunt", "Aunt"),
                    ("grandpa", "Grandpa"),
                    ("grandma", "Grandma"),
                    ("boy", "Boy"),
                    ("girl", "Girl"),
                ],
                default="person-0",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="queued_at",
            field=models.DateTimeField(help_text="When a watcher asked for a seat", null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="ready_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="player",
            name="auto_pass",
            field=models.BooleanField(
                default=False, verbose_name="Pass when nothing beats the play"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="clumped",
            field=models.BooleanField(default=False, verbose_name="No shuffle"),
        ),
        migrations.AddField(
            model_name="player",
            name="counter",
            field=models.BooleanField(default=True, verbose_name="Card counter"),
        ),
        migrations.AddField(
            model_name="player",
            name="doubling",
            field=models.BooleanField(default=False, verbose_name="Doubling"),
        ),
        migrations.AddField(
            model_name="player",
            name="nickname",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="player",
            name="pace",
            field=models.CharField(
                choices=[("real", "Lifelike"), ("quick", "Quick"), ("instant", "Instant")],
                default="real",
                max_length=8,
                verbose_name="Bots' pace",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="portrait",
            field=models.CharField(
                choices=[
                    ("person-0", "Young man"),
                    ("person-1", "Young woman"),
                    ("person-2", "Uncle"),
                    ("aunt", "Aunt"),
                    ("grandpa", "Grandpa"),
                    ("grandma", "Grandma"),
                    ("boy", "Boy"),
                    ("girl", "Girl"),
                ],
                default="person-0",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="smart_pick",
            field=models.BooleanField(default=False, verbose_name="Smart picking"),
        ),
        migrations.AddField(
            model_name="player",
            name="sound",
            field=models.BooleanField(default=True, verbose_name="Sound"),
        ),
        migrations.AddField(
            model_name="room",
            name="clumped",
            field=models.BooleanField(default=False, verbose_name="No shuffle"),
        ),
        migrations.AddField(
            model_name="room",
            name="doubling",
            field=models.BooleanField(default=False, verbose_name="Doubling"),
        ),
        migrations.AddField(
            model_name="room",
            name="match_length",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "No end"), (3, "3 deals"), (6, "6 deals"), (12, "12 deals")],
                default=0,
                verbose_name="Match",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="rotation",
            field=models.CharField(
                choices=[("stay", "As people leave"), ("loser", "The loser gives way")],
                default="stay",
                max_length=8,
                verbose_name="Seats change",
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="slug",
            field=models.CharField(
                db_index=True, default="", help_text="In its link; unguessable", max_length=12
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="seat",
            name="as_guest",
            field=models.BooleanField(default=False, help_text="Played before signing in"),
        ),
        migrations.AddField(
            model_name="seat",
            name="portrait",
            field=models.CharField(
                blank=True,
                choices=[
                    ("person-0", "Young man"),
                    ("person-1", "Young woman"),
                    ("person-2", "Uncle"),
                    ("aunt", "Aunt"),
                    ("grandpa", "Grandpa"),
                    ("grandma", "Grandma"),
                    ("boy", "Boy"),
                    ("girl", "Girl"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="action",
            name="verb",
            field=models.CharField(
                choices=[
                    ("deal", "Deal"),
                    ("bid", "Bid"),
                    ("double", "Double"),
                    ("lay", "Lay"),
                    ("leave", "Leave"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("scored", "Scored"),
                    ("unscored", "Begun as a guest"),
                    ("practice", "Practice"),
                    ("friends", "Friends' table"),
                ],
                max_length=8,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("under_way", "Under way"),
                    ("landlord", "The landlord won"),
                    ("peasants", "The peasants won"),
                    ("abandoned", "Left during the bidding"),
                    ("passed", "Nobody bid"),
                ],
                default="under_way",
                max_length=9,
                verbose_name="outcome",
            ),
        ),
        migrations.AlterField(
            model_name="member",
            name="index",
            field=models.PositiveSmallIntegerField(
                help_text="The seat, for the next deal", null=True
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="code",
            field=models.CharField(
                help_text="To read aloud; guesses at it are limited", max_length=8
            ),
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
                ("key", models.CharField(help_text="Names its text", max_length=16)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat",
                        to="games.room",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=games.models.games.new_slug, max_length=12, unique=True
                    ),
                ),
                (
                    "length",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "No end"), (3, "3 deals"), (6, "6 deals"), (12, "12 deals")]
                    ),
                ),
                ("is_shared", models.BooleanField(default=False)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="games.room",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.match",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("outcome", "under_way")), fields=["kind"], name="under_way"
            ),
        ),
    ]
