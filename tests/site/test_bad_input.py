"""Generated nonsense at every door: no server error, and no game changes."""

import json
import os
from random import Random
from urllib.parse import urlencode

import pytest
from django.conf import settings

from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.records import verify_record, write_record
from games.models import Action, Game
from games.scores.models import LedgerEntry
from tests.support.clients import Visitor
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, random_game
from tests.support.games import WIN_AT_ONCE, new_user, rigged, room_of, session_of

EACH = int(os.environ.get("BAD_INPUTS", 600))
JUNK = [
    *(None, True, -1, 4, 2**63, -(10**400), 1.5, float("nan"), [], [[]], {}, {"a": None}, ["3s"]),
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud800",
        "\u202e",
        "<script>",
        "{{7*7}}",
        "%s",
        "' OR 1=1",
        "../..",
        "²",
    ),
    *("9" * 5000, "3s " * 99, "R R", "3S", "🃏", "a\r\nb", "1e9"),
]
COMMANDS = [
    # At the present ply, so that they reach the rules. None is a legal move.
    {"do": "play", "ply": 2, "cards": "B 3s 3h"},
    {"do": "bid", "ply": 2, "bid": 3},
    {"do": "double", "ply": 2, "factor": 2},
    {"do": "check", "cards": "B"},
    {"do": "leave", "amount": 1},
    {"do": "autopilot", "on": 1},
]
GOOD = {"tier": "novice", "mode": "rob", "ticket": "0" * 32, "clock": 30, "pace": "real"}
GOOD |= {"nickname": "A", "username": "A", "email": "a@example.org", "language": "en"}
GOOD |= {"seed": "0" * 32, "password1": "a fine one", "password2": "a fine one"}
NEVER_GOOD = ["step", "password", "next", "code", "page", "q", "member", "phrase", "version"]


def damaged(rng, value):
    """A copy with one part, at any depth, replaced by junk."""
    if isinstance(value, (dict, list)) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = damaged(rng, value[key])
        return value
    return rng.choice(JUNK)


def as_text(rng, value):
    text = json.dumps(damaged(rng, value))
    return text[: rng.randrange(1, len(text) + 1)] if rng.random() < 0.1 else text


def games():
    rows = (Game.objects, Action.objects, LedgerEntry.objects.exclude(game=None))
    return [list(some.order_by("pk").values()) for some in rows]


@pytest.fixture
def patient_server(new_server, transactional_db):
    with new_server(DDZ_RATE_SCALE=1000) as server:
        yield server
        # Django also logs, with a traceback, some requests that it rightly refuses.
        errors = [line for line in server.log.splitlines() if " ERROR " in line]
        assert [line for line in errors if "django.security" not in line] == []


def test_bad_socket_messages(patient_server, open_tab, user):
    rng, tab = Random(1), open_tab(rigged(user, BOMB_AND_RUN, 3), user, on=patient_server)
    before, answers = games(), set()
    for _ in range(EACH):
        text = as_text(rng, rng.choice(COMMANDS))
        if '"on": true' not in text:  # junk that happens to be a good command
            answers.add(tab.ask(text).get("text"))
    assert {
        "你是首家，必须出牌",
        "地主已经定下来了",
        "现在不能这样选",
        "同一张牌不能出两次",
    } <= answers
    assert games() == before


def test_bad_forms_and_addresses(patient_server):
    rng, user = Random(2), new_user(is_staff=True, is_superuser=True)
    over, live = (rigged(user, ONE_PLAY, *script).game.slug for script in (WIN_AT_ONCE, (3,)))
    code, before = room_of(user, new_user()).slug, games()
    paths = [
        "/choices/",
        "/settings/",
        "/friends/dealt-in/",
        "/play/",
        "/reset/",
        "/friends/",
        "/history/",
        "/language/",
        "/admin/games/game/",
    ]
    paths += [f"/accounts/{page}/" for page in ("login", "password", "forgot", "reset/a/b")]
    paths += [f"/games/{live}/{page}" for page in ("", "coach/", "share/", "practice/", "table/")]
    paths += [f"/games/{over}/", f"/games/{over}/practice/", "/t/%00/", "/t/%ED%A0%80/join/"]
    paths += [f"/t/{code}/{page}" for page in ("", "join/", "people/", "queue/", "say/")]
    paths += [f"/t/{code}/{page}/" for page in ("settings", "remove", "hand-over", "free-seat")]
    paths += [f"/games/{over}/{page}/" for page in ("how-played", "line/1", f"line/{10**30}")]
    paths += [f"/t/{code}/old-place/", f"/t/{code}/answer/", f"/games/{over}/private/"]
    paths += ["/rating/", "/book/", "/book/1/answer/", f"/book/{10**30}/"]
    paths += [f"/games/{over}/next/", "/matches/none/", "/matches/none/share/"]
    member, stranger = Visitor(), Visitor()
    member.cookies[settings.SESSION_COOKIE_NAME] = session_of(user)
    for visitor in (member, stranger):
        visitor.request(patient_server, "/")
    for _ in range(EACH):
        visitor, path = (
            (member, rng.choice(paths))
            if rng.random() < 0.8
            else (stranger, rng.choice([*paths, "/accounts/signup/"]))
        )
        spoilt = [*rng.sample(list(GOOD), 4), *rng.sample(NEVER_GOOD, 4)]
        form = GOOD | {name: str(rng.choice(JUNK))[:300] for name in spoilt}
        if path == "/play/" and visitor is not member:  # a good one would rightly start a game
            form["seed"] = form["seed"][:31]
        if rng.random() < 0.3:
            status, _ = visitor.request(
                patient_server, f"{path}?{urlencode(form, errors='surrogatepass')}"
            )
        else:
            status, _ = visitor.request(
                patient_server, path, rng.randbytes(60) if rng.random() < 0.05 else form
            )
        assert status < 500, (path, form)
    assert games() == before


def test_bad_records():
    rng, records = Random(3), [write_record(random_game(seed)[-1]) for seed in range(10)]
    refused = 0
    for _ in range(EACH):
        record = rng.choice(records)
        try:
            result = verify_record(Fields.from_json(as_text(rng, record)))
        except MalformedError:
            refused += 1
        else:
            assert result["landlord"] == record["result"]["landlord"]
    assert refused > 0.8 * EACH
