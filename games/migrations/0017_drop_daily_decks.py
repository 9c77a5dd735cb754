from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0016_share_daily_deals")]

    operations = [
        migrations.DeleteModel("DailyAnswer"),
        migrations.RemoveField("dailydeal", "deck"),
        migrations.RemoveField("dailydeal", "landlord"),
        migrations.RemoveField("dailydeal", "time_zone"),
        migrations.AlterField(
            "dailydeal",
            "shared",
            models.OneToOneField("games.shareddeal", models.PROTECT, related_name="daily"),
        ),
        migrations.RenameField("game", "subject", "endgame"),
        migrations.AlterField(
            "game",
            "endgame",
            models.CharField(blank=True, help_text="A puzzle's starting hands", max_length=64),
        ),
    ]
