"""Stores the choice of large type (大字).

Like the language it is a cookie, so it needs no guest, and outlasts signing in and out.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

COOKIE = "ddz_large_type"


def context(request: HttpRequest) -> dict[str, bool]:
    """Tell every template whether the type is large."""
    return {"large_type": COOKIE in request.COOKIES}


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(status=204)
    if request.POST.get("large_type") == "true":
        age, is_secure = settings.LANGUAGE_COOKIE_AGE, settings.LANGUAGE_COOKIE_SECURE
        response.set_cookie(COOKIE, "1", max_age=age, secure=is_secure, samesite="Lax")
    else:
        response.delete_cookie(COOKIE, samesite="Lax")
    return response
