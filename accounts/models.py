from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .events import user_deleted
from .names import NAME_LENGTH, name_key, validate_username


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=name_key(username or ""))


class User(auth.AbstractUser):
    """A guest is a user too, so that signing up keeps everything."""

    username = models.CharField(
        _("user name"),
        max_length=NAME_LENGTH,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": _("That name is taken.")},
    )
    name_key = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    last_seen = models.DateField(_("last seen"), default=timezone.localdate, db_index=True)

    objects: ClassVar[UserManager] = UserManager()
    REQUIRED_FIELDS = []

    def __str__(self) -> str:
        if self.is_guest:
            return gettext("Guest %(number)s") % {"number": self.pk}
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            user_deleted.send(User, user=self)
            return super().delete(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": _("That name is taken.")})


def new_token() -> str:
    return get_random_string(22)  # 130 bits, too many to guess


class DeviceLinkManager(models.Manager["DeviceLink"]):
    def unexpired(self) -> models.QuerySet["DeviceLink"]:
        return self.filter(expires_at__gt=timezone.now())


class DeviceLink(models.Model):
    """A link signs one more browser in as a session's user. Signing out deletes it."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    token = models.CharField(max_length=22, unique=True, default=new_token)
    expires_at = models.DateTimeField()
    used_by = models.CharField(max_length=32, blank=True, help_text="That browser's CSRF secret")

    objects = DeviceLinkManager()
