import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from .common.refusals import RefusalError, refusal_response

logger = logging.getLogger(__name__)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Say why a form failed the CSRF check. Behind a proxy, it is usually that DDZ_URL is unset."""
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
    return refusal_response(request, RefusalError(message, 403))
