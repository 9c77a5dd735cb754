from django.db import migrations, models
from django.db.migrations.state import StateApps


def forget_lines_and_stories(apps: StateApps, schema_editor: object) -> None:
    """Drop what the coach works out again when a replay opens. An old line may end in a loss."""
    apps.get_model("games", "Review").objects.filter(line__isnull=False).update(line=None)
    apps.get_model("games", "Story").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0025_show_hands_and_take_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratedgame",
            name="remark",
            field=models.CharField(
                blank=True,
                choices=[
                    ("left", "Left early"),
                    ("no_choice", "No choice of your own"),
                    ("autopilot", "Partly on autopilot"),
                    ("passive", "You passed whenever you could"),
                    ("doubtful", "Worth a look in the replay"),
                    ("middling", "No clear mistake in play"),
                    ("sound", "Your cards were soundly played"),
                    ("very_good", "Your cards were very well played"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="is_praised",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="review",
            name="reason",
            field=models.JSONField(help_text="Why the better of two plays is better", null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="tempting",
            field=models.CharField(
                blank=True, help_text="What a praised play avoided", max_length=41
            ),
        ),
        migrations.AlterField(
            model_name="review",
            name="line",
            field=models.JSONField(
                help_text="From the advice on; empty if none makes the point", null=True
            ),
        ),
        migrations.RunPython(forget_lines_and_stories, migrations.RunPython.noop),
    ]
