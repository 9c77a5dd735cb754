import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget

from .common import is_htmx

logger = logging.getLogger(__name__)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Behind a tunnel or a proxy, the cause is usually that the site doesn't know its address."""
    origin = request.headers.get("Origin", "null")
    if origin in ("null", settings.SITE_URL, f"{request.scheme}://{request.get_host()}"):
        message = _(
            "The page was out of date, or cookies are switched off. Go back, reload and try again."
        )
    else:
        logger.warning("refused a form from %r. If that is this site, set DDZ_URL to it.", origin)
        message = _(
            "This form came from an address that the site doesn't know as its own. "
            "If you run the site behind a tunnel or a proxy, set DDZ_URL to its public address."
        )
    if is_htmx(request):
        notice = render(request, "site/notice.html", {"refusal": message}, status=403)
        return reswap(retarget(notice, "#notices"), "innerHTML")
    return render(request, "refusal.html", {"refusal": message}, status=403)
