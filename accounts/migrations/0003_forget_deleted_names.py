from typing import Any

from django.db import migrations


def forget_deleted_names(apps: Any, schema_editor: Any) -> None:
    """The admin's log kept the names of users who have been deleted."""
    users = apps.get_model("accounts", "User").objects
    entries = apps.get_model("admin", "LogEntry").objects
    for entry in entries.filter(content_type__app_label="accounts", content_type__model="user"):
        if not users.filter(pk=entry.object_id).exists():
            entries.filter(pk=entry.pk).update(object_repr=f"#{entry.object_id}")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_move_settings_to_players"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(forget_deleted_names)]
