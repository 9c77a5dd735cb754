"""换设备 signs another browser in as the same user, by a link that works once and briefly."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ddzsite.common.limits import Limit
from ddzsite.common.links import link_to
from ddzsite.common.refusals import RefusalError

from .guests import known_user, merge_guest
from .models import DeviceLink, User
from .sockets import session_user

LIFETIME = timedelta(minutes=10)
NEW_LINKS = Limit("device links by user", 20, 10)


@never_cache
def show_link(request: HttpRequest) -> HttpResponse:
    """Explain the links, and show this browser's if it has one that is unused."""
    unused = DeviceLink.objects.unexpired().filter(session=request.session.session_key, used_by="")
    made = unused.first()
    link = made and link_to(request, reverse("use_device_link", args=[made.token]))
    return render(request, "accounts/devices.html", {"made": made, "link": link})


@require_POST
@login_required
def make_link(request: HttpRequest) -> HttpResponse:
    """Make a link. An unused one stays, so that a second tap can't spoil what has been sent."""
    NEW_LINKS.spend(request.user.pk)
    key, now = request.session.session_key, timezone.now()
    DeviceLink.objects.filter(session=key).exclude(used_by="", expires_at__gt=now).delete()
    DeviceLink.objects.get_or_create(session_id=key, defaults={"expires_at": now + LIFETIME})
    return redirect("devices")


@require_POST
def cancel_link(request: HttpRequest) -> HttpResponse:
    links = DeviceLink.objects.filter(session=request.session.session_key)
    if links.filter(used_by="").delete()[0]:
        messages.success(request, _("The link no longer works."))
    elif links.exists():
        messages.success(request, _("The link had already been used."))
    return redirect("devices")


@never_cache
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """Ask first, since chat apps open a link to preview it. On a POST, sign the browser in."""
    link = DeviceLink.objects.unexpired().filter(token=token).first()
    # The link is as good as the session that made it, which a new password or a ban has ended.
    if not link or not (owner := session_user({settings.SESSION_COOKIE_NAME: link.session_id})):
        raise _dead_link()
    if known_user(request) == owner:
        messages.success(request, _("This browser is signed in as %(name)s.") % {"name": owner})
        return redirect("lobby")
    if link.used_by not in ("", request.META.get("CSRF_COOKIE")):
        raise _dead_link()
    if request.method != "POST":
        return render(request, "accounts/use_link.html", {"owner": owner})
    told = _spend(link, request, owner)
    login(request, owner)
    for sentence in (_("This browser is signed in as %(name)s.") % {"name": owner}, *told):
        messages.success(request, sentence)
    return redirect("lobby")


@transaction.atomic
def _spend(link: DeviceLink, request: HttpRequest, owner: User) -> list[str]:
    """Mark the link as used and merge the browser's guest, or do neither. Return what to tell.

    A browser whose answer was lost still has its CSRF secret, and so may try again.
    """
    browser = request.META["CSRF_COOKIE"]
    if not DeviceLink.objects.filter(pk=link.pk, used_by__in=("", browser)).update(used_by=browser):
        raise _dead_link()
    return merge_guest(request.user.pk, owner) if request.user.pk else []


def _dead_link() -> RefusalError:
    message = _("This link has expired or has been used. Make a new one on your other device.")
    return RefusalError(message, 410)


def remove_expired_links() -> None:
    DeviceLink.objects.filter(expires_at__lte=timezone.now()).delete()
