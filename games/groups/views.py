"""Answers a member's action, and serves the download of what a user's groups hold on them."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.guests import current_user
from ddzsite.common import is_htmx
from ddzsite.common.limits import Limit
from games.events import exporting

DOWNLOADS = Limit("data by user", 10, 10)


def acted(request: HttpRequest, page: str) -> HttpResponse:
    """Return the answer to an action that leaves its page as it is, and changes its panels."""
    if not is_htmx(request):
        return redirect(page)
    # The change is pushed anyway, but a tap must show its effect even if that event is lost.
    return HttpResponse(status=204, headers={"HX-Trigger": "panels:stale"})


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    DOWNLOADS.spend(user.pk)
    parts: list[Any] = [part for _receiver, part in exporting.send(None, user=user)]
    return JsonResponse(
        {name: rows for part in parts for name, rows in part.items()},
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="ddz-my-data.json"'},
    )
