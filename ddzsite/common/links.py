"""Makes links to this site that work from a friend's device."""

import socket
from ipaddress import ip_address
from typing import Any, NamedTuple

import psutil
import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _


class Link(NamedTuple):
    url: str
    is_local: bool = False  # no other device can reach this server at all

    def qr_code(self) -> SafeString:
        """Return the link as an SVG picture, or nothing if no other device could open it."""
        code = segno.make(self.url)
        picture = code.svg_inline(omitsize=True, border=2, light="#fff", title=_("QR code"))
        return mark_safe("" if self.is_local else picture)


def home_network_address() -> str | None:
    """Return this machine's likeliest address on a home network."""
    links = psutil.net_if_stats()
    addresses = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in links and links[name].isup
    ]
    usable = [str(one) for one in addresses if not (one.is_loopback or one.is_link_local)]
    # Home routers give out the first two; containers and VPNs mostly take the others.
    return min(usable, key=lambda a: (a[:8] != "192.168.", a[:3] != "10."), default=None)


def link_to(request: HttpRequest, path: str) -> Link:
    if settings.SITE_URL:
        return Link(settings.SITE_URL + path)
    host, port = split_domain_port(request.get_host())
    is_local = _means_this_machine(host)
    if (
        is_local
        and settings.LISTEN_HOST in ("0.0.0.0", "::")
        and (address := home_network_address())
    ):
        return Link(f"http://{address}:{port or 80}{path}")
    return Link(request.build_absolute_uri(path), is_local)


def _means_this_machine(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def switch_sharing(request: HttpRequest, row: Any) -> HttpResponse:
    """Set a row's `is_shared` as the request asks, and return the control with its link."""
    row.is_shared = request.POST.get("shared") == "yes"
    row.save(update_fields=["is_shared"])
    context = {"is_shared": row.is_shared, "link": link_to(request, row.get_absolute_url())}
    return render(request, "site/share.html", context | {"share_url": request.path})
