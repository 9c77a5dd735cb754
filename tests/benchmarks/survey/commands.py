"""Runs every `ddz` command once, as an operator would, start-up included."""

import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from django.core.management import get_commands

from ddzsite.dispatch import FROM_DJANGO, OWN_APPS
from games.engine.cards import DECK_RANKS, ranks_of
from games.engine.records import write_record
from tests.support.clients import Visitor
from tests.support.deals import random_game
from tests.support.servers import MANAGE, Server, site_environment

from .sites import PASSWORD

COMMANDS = {
    "verify": "",
    "rate": "--seat 0",
    "solve": "",
    "bot": "--level master",
    "arena": "regular novice --deals 20 --seed {seed}",
    "make_puzzles": "--chapter lead --puzzles 3 --seed {seed}",
    "train": "--help",  # it runs for the hours that it is given
    "audit": "",
    "tidy": "",
    "backup": "{folder}/backup.zip",
    "restore": "{folder}/backup.zip",
    "createsuperuser": "--noinput --username another",
    "changepassword": "another",
    "replace_key": "",
}


def missing():
    """Return the commands that `ddz --help` lists, and that nothing here runs."""
    own = {name for name, app in get_commands().items() if app.partition(".")[0] in OWN_APPS}
    return own.union(FROM_DJANGO).difference(COMMANDS, ["serve"])


def timings(site):
    wall = time.perf_counter()
    server = Server()
    server.awaits_bots = False
    with server:
        assert Visitor().request(server, "/")[0] == 200
        cpu = sum(server.family[0].cpu_times()[:2])
        yield "serve (until the lobby)", cpu, time.perf_counter() - wall
    with tempfile.TemporaryDirectory() as folder:
        inputs = _inputs(site.rng)
        for name, options in COMMANDS.items():
            arguments = options.format(folder=folder, seed=site.rng.randrange(1000)).split()
            elsewhere = {"DDZ_DATA_DIR": Path(folder, "restored"), "DATABASE_URL": ""}
            if name == "restore" and site_environment()["DATABASE_URL"]:
                print("`restore` is timed only on SQLite, as it needs an empty database")
                continue
            cpu, wall = _childrens_cpu(), time.perf_counter()
            done = subprocess.run(
                [*MANAGE, name, *arguments],
                input=inputs.get(name, ""),
                env=site_environment(**elsewhere if name == "restore" else {}),
                capture_output=True,
                text=True,
                start_new_session=True,  # with no terminal, a password is read from the input
            )
            assert done.returncode == 0, (name, done.stderr)
            yield f"{name} {options}", _childrens_cpu() - cpu, time.perf_counter() - wall


def _inputs(rng):
    """Return each command's standard input: 20 random requests, or a password twice."""
    ends = (random_game(rng.random())[-1] for _ in range(200))
    records = [write_record(end) for end in ends if end.landlord is not None][:20]
    hands = [rng.sample(DECK_RANKS, 20) for _ in range(20)]
    requests = {
        "verify": records,
        "rate": records,
        "solve": [{"hands": [ranks_of(cards[:10]), ranks_of(cards[10:])]} for cards in hands],
        "bot": [
            {
                "seat": 0,
                "hand": ranks_of(cards),
                "landlord": 0,
                "bottom": ranks_of(cards[:3]),
                "plays": [],
            }
            for cards in hands
        ],
    }
    lines = {name: "\n".join(map(json.dumps, some)) for name, some in requests.items()}
    return lines | {"changepassword": f"{PASSWORD}\n" * 2}


def _childrens_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
