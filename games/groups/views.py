"""Serves the download of a user's data, and describes invitations to chat apps."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from accounts.guests import current_user
from ddzsite.common.limits import Limit
from ddzsite.common.links import link_to

from .events import exporting

DOWNLOADS = Limit("data by user", 10, 10)


def preview(request: HttpRequest, title: str, summary: str, path: str) -> dict[str, Any]:
    """Return the context of link.html and preview.html, for the invitation at a path."""
    picture = link_to(request, static("art/icon-512.png")).url
    return {"link": link_to(request, path), "title": title, "summary": summary, "picture": picture}


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    """Return what the user's groups hold on them, as a JSON file."""
    user = current_user(request)
    DOWNLOADS.spend(user.pk)
    parts: list[Any] = [part for _receiver, part in exporting.send(None, user=user)]
    return JsonResponse(
        {name: rows for part in parts for name, rows in part.items()},
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="ddz-my-data.json"'},
    )
