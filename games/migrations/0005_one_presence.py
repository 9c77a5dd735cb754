from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0004_fill_new_fields")]

    operations = [
        migrations.RemoveField(
            model_name="room",
            name="clock_from",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="seen_at",
        ),
    ]
