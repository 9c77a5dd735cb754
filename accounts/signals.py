from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from ddzsite.common.news import announce_on_commit

from .models import User
from .sockets import user_group


@receiver([post_save, post_delete], sender=User)
def tell_sockets(instance: User, created: bool = False, **kwargs: Any) -> None:
    """A new setting applies at once, and a new password or a ban ends the sockets at once."""
    if not created and kwargs.get("update_fields") != {"last_login"}:
        announce_on_commit(user_group(instance.pk))
