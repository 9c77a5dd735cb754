from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from ddzsite.common.news import announce_on_commit

from .models import User, user_departing
from .sockets import user_group


@receiver([post_save, post_delete], sender=User)
def tell_sockets(instance: User, created: bool = False, **kwargs: Any) -> None:
    """A new password or a ban ends the user's sockets at once."""
    if not created and kwargs.get("update_fields") != {"last_login"}:
        announce_on_commit(user_group(instance.pk))


@receiver(user_departing)
def forget_in_admin_log(user: User, **kwargs: Any) -> None:
    """The admin's recent actions repeat the name of whatever was changed."""
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(user.pk)).update(object_repr=f"#{user.pk}")
