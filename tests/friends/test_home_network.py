"""The invitation, tried from another device: the server and the guest each have a network stack."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.servers import MANAGE, site_environment, wait_until

SERVER, GUEST = "192.168.77.1", "192.168.77.2"  # only within namespaces that this test makes
OPEN_A_TABLE = """
import re, sys
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
address = "http://127.0.0.1:8000/friends/"
token = re.search(r'csrfmiddlewaretoken" value="(\\w+)', browser.open(address).read().decode())[1]
form = "nickname=A&mode=rob&tier=novice&pace=quick&clock=30&match_length=0&rotation=stay"
room = browser.open(address, f"{form}&csrfmiddlewaretoken={token}".encode())
sys.stdout.buffer.write(room.read())
"""
VISIT = """
import sys
from urllib.request import ProxyHandler, build_opener
sys.stdout.buffer.write(build_opener(ProxyHandler({})).open(sys.argv[1], timeout=20).read())
"""


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture
def devices():
    """Prefixes for commands on two devices that are joined to each other and to nothing else."""
    if not all(map(shutil.which, ("ip", "zbarimg", "rsvg-convert"))) or os.geteuid():
        skip_or_fail = pytest.fail if os.environ.get("CI") else pytest.skip
        skip_or_fail("it needs root, iproute2, zbar-tools and librsvg2-bin")
    names = [f"ddz-{os.getpid()}-{device}" for device in ("server", "guest")]
    with ExitStack() as stack:
        for name in names:
            run("ip", "netns", "add", name)
            stack.callback(run, "ip", "netns", "delete", name)
        run(
            "ip",
            "-n",
            names[0],
            "link",
            "add",
            "lan",
            "type",
            "veth",
            "peer",
            "lan",
            "netns",
            names[1],
        )
        for name, address in zip(names, (SERVER, GUEST), strict=True):
            run("ip", "-n", name, "address", "add", f"{address}/24", "dev", "lan")
            for link in ("lan", "lo"):
                run("ip", "-n", name, "link", "set", link, "up")
        yield [("ip", "netns", "exec", name) for name in names]


def test_the_link_and_the_qr_code_lead_another_device_to_the_table(devices, tmp_path):
    on_server, on_guest = devices
    environment = site_environment(DDZ_DATA_DIR=tmp_path / "data", DATABASE_URL="", REDIS_URL="")
    with (tmp_path / "log").open("w") as log:
        command = [*on_server, *MANAGE, "serve", "--host", "0.0.0.0"]
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: "other devices" in (tmp_path / "log").read_text(), seconds=240)
        room = run(*on_server, sys.executable, "-c", OPEN_A_TABLE)
        link = re.search(r'id="invite" href="([^"]+)', room)[1]
        assert link.startswith(f"http://{SERVER}:8000/t/")
        qr = re.search(r'<svg[^>]*class="segno".*?</svg>', room, re.S)[0]
        picture = tmp_path / "qr.png"
        svg = qr.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
        run("rsvg-convert", "--width=400", "--background-color=white", "-o", picture, input=svg)
        assert run("zbarimg", "--quiet", "--raw", "--nodbus", picture).strip() == link
        assert "入座" in run(*on_guest, sys.executable, "-c", VISIT, link)
    finally:
        server.terminate()
        server.wait(60)
