"""Public addresses, tunnels and shared services."""

import asyncio
import runpy
from threading import Thread

import pytest
import redis as redis_client
from django.test import Client
from django.utils.module_loading import import_string

from ddzsite.common.limits import Limit
from ddzsite.common.refusals import RefusalError
from tests.support.servers import Redis


@pytest.fixture
def settings_for(monkeypatch):
    def settings_for(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("ddzsite.settings")

    return settings_for


pytestmark = pytest.mark.filterwarnings("ignore:'ddzsite.settings' found in sys.modules")


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://斗地主.中国/", "https://xn--tiq21t9pm.xn--fiqs8s"),
        ("http://[2001:DB8:0:0::1]:8000", "http://[2001:db8::1]:8000"),
        (" HTTPS://Ddz.Example.org:443 ", "https://ddz.example.org"),
    ],
)
def test_a_browser_is_let_in_at_the_public_address(db, settings, settings_for, url, origin):
    made = settings_for(DDZ_URL=url)
    for name in ("ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS", "SITE_URL"):
        setattr(settings, name, made[name])
    headers = {"Host": origin.split("//")[1], "Origin": origin}
    browser = Client(enforce_csrf_checks=True, headers=headers)
    token = browser.get("/").context["csrf_token"]
    assert browser.post("/reset/", {"csrfmiddlewaretoken": token}).status_code == 302
    assert origin == settings.SITE_URL  # which a socket's origin must equal


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_form_through_an_unknown_tunnel_names_the_setting(db, caplog, headers):
    def post(origin):
        browser = Client(enforce_csrf_checks=True, headers=headers | {"Origin": origin})
        return browser.post("/reset/")

    tunnelled, stale = post("https://testserver"), post("http://testserver")
    assert (tunnelled.status_code, stale.status_code) == (403, 403)
    assert ("DDZ_URL" in tunnelled.text, "DDZ_URL" in stale.text) == (True, False)
    assert caplog.text.count("set DDZ_URL") == 1


def test_two_sites_on_one_redis_hear_only_their_own_news(settings, settings_for):
    async def hear(ours, theirs):
        channel = await ours.new_channel()
        await ours.group_add("game.1", channel)
        await asyncio.sleep(0.2)  # for Redis to take the subscription
        await theirs.group_send("game.1", {"type": "theirs"})
        await ours.group_send("game.1", {"type": "ours"})
        return await asyncio.wait_for(ours.receive(channel), 10)

    if not settings.REDIS_URL:
        pytest.skip("needs Redis")
    with Redis() as redis:
        made = [settings_for(REDIS_URL=f"{redis.url}/{n}")["CHANNEL_LAYERS"] for n in (1, 2)]
        layers = [import_string(m["default"]["BACKEND"])(**m["default"]["CONFIG"]) for m in made]
        assert asyncio.run(hear(*layers)) == {"type": "ours"}


def test_requests_share_their_connections_to_redis(settings, settings_for):
    if not settings.REDIS_URL:
        pytest.skip("needs Redis")
    with Redis() as redis, redis_client.from_url(redis.url) as observer:
        settings.CACHES = settings_for(REDIS_URL=redis.url)["CACHES"]
        limit, before = Limit("tries", 10, 600), observer.info()["total_connections_received"]
        for _ in range(10):  # each request has a new thread
            request = Thread(target=limit.spend, args=["someone"])
            request.start()
            request.join()
        assert observer.info()["total_connections_received"] == before + 1
        with pytest.raises(RefusalError):
            limit.spend("someone")
