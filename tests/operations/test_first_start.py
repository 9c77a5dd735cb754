"""The site serves while the bots are still loading, and what needs them says so."""

import pytest

from tests.support.clients import Visitor
from tests.support.deals import deal_of
from tests.support.games import rigged
from tests.support.servers import manage, wait_until

pytestmark = pytest.mark.django_db(transaction=True)
ENDGAME = "/puzzles/own/?mine=3345&next=46&sides=two"
# Python imports this as it starts. It holds up the fork server while a file is there.
SLOW_COMPILER = """
import pathlib, sys, time
while "forkserver" in " ".join(sys.orig_argv) and pathlib.Path({gate!r}).exists():
    time.sleep(0.05)
"""


def test_the_lobby_comes_first_and_the_server_never_loads_the_compiler(
    new_server, open_tab, user, tmp_path
):
    (gate := tmp_path / "compiling").touch()
    (tmp_path / "sitecustomize.py").write_text(SLOW_COMPILER.format(gate=str(gate)))
    server, visitor = new_server(PYTHONPATH=tmp_path), Visitor()
    server.awaits_bots = False
    with server:
        assert [visitor.request(server, page)[0] for page in ("/", "/healthz")] == [200, 200]
        assert "电脑正在准备" in visitor.request(server, ENDGAME)[1]
        tab = open_tab(rigged(user, deal_of(), 3), user, on=server)
        tab.until(lambda screen: screen.my_turn)
        tab.send({"do": "hints"})
        tab.until(lambda screen: "提示正在准备" in screen.parts.get("reply", ""))

        gate.unlink()
        wait_until(lambda: "The bots are ready." in server.log, seconds=240)
        tab.send({"do": "hints"})
        tab.until(lambda screen: 'data-kind="hints"' in screen.parts["reply"])
        assert "电脑正在准备" not in visitor.request(server, ENDGAME)[1]
        libraries = " ".join(one.path for one in server.family[0].memory_maps())
        assert ("llvmlite" in libraries, "onnxruntime" in libraries) == (False, False)


def test_serve_stops_with_the_cause_if_the_bots_cannot_load(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('a library is missing')")
    site = {"DDZ_DATA_DIR": tmp_path / "data", "DATABASE_URL": "", "REDIS_URL": ""}
    done = manage("serve", "--port", 0, PYTHONPATH=tmp_path, **site)
    cause = done.stderr.partition("the bots can't be loaded")[2]
    assert (done.returncode, "a library is missing" in cause) == (1, True), done.stderr
