"""Installs the project into a new environment, and plays a game on `ddz serve` from there."""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from random import Random

from tests.support.clients import Visitor
from tests.support.screen import Screen
from tests.support.servers import Server

CHECKOUT = Path(__file__).parents[2]


async def play(server):
    visitor, screen = Visitor(), Screen()
    _, lobby = visitor.request(server, "/")
    assert "开始游戏" in lobby
    for asset in re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))', lobby):
        assert visitor.request(server, asset)[0] == 200, asset
    async with visitor.socket(server, await visitor.start(server, "master", "rob")) as socket:
        while not screen.is_over:
            screen.update(await asyncio.wait_for(socket.recv(), 30))
            if screen.my_turn:
                await socket.send(json.dumps(screen.some_move(Random(screen.ply))))
    assert "再来一局" in screen.parts["result"]
    return screen.ply


def main(from_git):
    with tempfile.TemporaryDirectory() as folder:
        source = f"git+{CHECKOUT.as_uri()}"
        if not from_git:
            build = ["pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, CHECKOUT]
            subprocess.run([sys.executable, "-m", *build], check=True)
            (source,) = Path(folder).glob("*.whl")
        venv.create(f"{folder}/env", with_pip=True)
        subprocess.run([f"{folder}/env/bin/pip", "install", "--quiet", source], check=True)
        settings = {"DDZ_DATA_DIR": f"{folder}/data", "DDZ_PAUSE_SCALE": 0.01, "PYTHONPATH": ""}
        with Server([f"{folder}/env/bin/ddz"], DATABASE_URL="", REDIS_URL="", **settings) as server:
            actions = asyncio.run(play(server))
            assert "Traceback" not in server.log, server.log
    print(f"The installed site played a game of {actions} actions against the master.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--from-git", action="store_true", help="the last commit, not a wheel")
    main(parser.parse_args().from_git)
