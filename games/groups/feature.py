"""Plugs what groups share into the site."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from accounts.events import guest_merged
from accounts.models import User
from ddzsite.common.slots import fill_slot
from games.events import tidying

from .models import PlaceRequest

fill_slot("own_data", "groups/download.html")


@receiver(tidying)
def remove_expired_requests(**event: Any) -> None:
    PlaceRequest.objects.filter(expires_at__lt=timezone.now()).delete()


@receiver(guest_merged)
def keep_refusals(guest: User, account: User, **event: Any) -> None:
    PlaceRequest.objects.filter(user=guest, is_refused=True).update(user=account)
