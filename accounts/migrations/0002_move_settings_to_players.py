from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("games", "0004_fill_new_fields")]

    operations = [
        migrations.RemoveField(model_name="user", name=name)
        for name in ("sound", "pace", "counter", "auto_pass")
    ]
