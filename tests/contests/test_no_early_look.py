"""Tries every route to a deal that is still closed to its viewer, who is an admin too."""

import json
import re

import pytest
from django.urls import get_resolver
from websockets.sync.client import connect

from games.contests.models import ContestTry
from games.models import Game
from games.tables.table import Table
from tests.support.games import advance, new_user, play_out, session_of, signed_in
from tests.support.screen import faces_in
from tests.support.sockets import Tab

from .support import (
    advanced,
    begin_own_deal,
    body_of,
    finish,
    make_contest,
    people,
    play_own_deal,
    started,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]
SCORE = 987654  # stored for the others' games, so that it can be searched for
PANELS = ["status", "progress", "next", "notice", "standings", "deals", "controls", "entrants"]
FORM = {"step": 0, "shared": "yes", "ply": 1, "to": "start"}


def admin():
    return new_user(is_staff=True, is_superuser=True)


def routes(prefix, slug):
    """Return every address of the site that begins so, whichever feature serves it."""
    found = []
    for name, (forms, *_rest) in get_resolver().reverse_dict.items():
        for form, parameters in forms if isinstance(name, str) else ():
            if form.startswith(f"{prefix}/%(slug)s/"):
                found.append("/" + form % (dict.fromkeys(parameters, 1) | {"slug": slug}))
    assert len(found) > 10
    return found


def everything_served(viewer, contest, games):
    """Return the text of every page that might show these games, by its address."""
    client, served = signed_in(viewer), {}
    paths = [
        "/history/",
        "/history/games.jsonl",
        "/statistics/",
        "/book/",
        "/rating/",
        "/contests/",
    ]
    paths += [*routes("contests", contest.slug), f"/admin/games/contest/{contest.pk}/change/"]
    paths += ["/admin/games/game/", "/admin/games/game/?outcome__exact=landlord"]
    for game in games:
        paths += [*routes("games", game.slug), f"/admin/games/game/{game.pk}/change/"]
    for path in paths:
        served[path] = body_of(client.get(path, follow=True))
        if path.startswith("/games/"):
            served[f"a step of {path}"] = client.get(f"{path}?step=5", HTTP_HX_REQUEST="true").text
            served[f"posting to {path}"] = client.post(path, FORM, follow=True).text
    assert not Game.objects.filter(kind="practice").exists()
    return served


def pushed_panels(server, viewer, contest, game):
    address = f"ws://127.0.0.1:{server.port}{contest.socket_address}"
    headers = {"Cookie": f"ddz_session={session_of(viewer)}"}
    with connect(address, origin=server.url, additional_headers=headers, proxy=None) as socket:
        panels = {f"contest_{name}": game.slug for name in PANELS}
        socket.send(json.dumps({"do": "show", "panels": panels}))
        while (message := socket.recv(20)) in ("ping", "pong"):
            pass
    return "".join(json.loads(message)["panels"].values())


def assert_nothing_shows(served, contest, others, known_cards=()):
    for where, text in served.items():
        written = re.findall(r"\b[2-9TJQKA][shcd](?= [2-9TJQKA][shcd]\b)", text)
        assert {*faces_in(text), *written} <= set(known_cards), where
        assert not re.search("[♠♥♣♦]", text), where
        assert str(SCORE) not in text, where
        assert not re.search(r"[1-9]\d*(\.\d)?%[<\s]", text), where  # match points
        assert not any(deal.server_seed in text for deal in contest.deals.all()), where
        if where.startswith("/admin/games/game/?") or where == "/admin/games/game/":
            assert not any(game.slug in text for game in others), where


def mark_scores(games):
    for game in games:
        game.seats.update(change=SCORE)
        Game.objects.filter(pk=game.pk).update(multiplier=SCORE)
        ContestTry.objects.filter(seat__game=game).update(score=SCORE)


def test_in_their_own_time_the_organiser_sees_nothing_before_finishing(own_workers, new_server):
    organiser, *others = admin(), *people(2)
    contest = make_contest(organiser, *others, form="own_time")
    games = [play_own_deal(user, contest).game for user in others]
    games.append(contest.deals.first().master_game)
    mark_scores(games)
    served = everything_served(organiser, contest, games)
    with new_server(DDZ_PAUSE_SCALE=1000) as server:
        served["panels"] = pushed_panels(server, organiser, contest, games[0])
        assert Tab(server, games[0].slug, session_of(organiser)).close_code() == 4403
    assert_nothing_shows(served, contest, games)

    # The same search does find them, once the deal is open.
    finish(begin_own_deal(organiser, contest))
    page = signed_in(organiser).get(contest.deals.first().get_absolute_url()).text
    assert faces_in(page)
    assert str(SCORE) in page


def test_together_nothing_is_turned_over_until_every_table_has_finished(
    own_workers, new_server, settings
):
    settings.PAUSE_SCALE = 1000
    organiser, *others = admin(), *people(8)
    contest = started([organiser, *others])
    own = organiser.seats.get()
    table = play_out(advance(Table.load(own.game_id), 3))
    master, done, playing = (
        contest.deals.first().shared.games.exclude(pk=own.game_id).order_by("pk")
    )
    finish(master, done)
    mark_scores([master, done])
    advanced(contest)

    games = [own.game, master, done, playing]
    served = everything_served(organiser, contest, games)
    with new_server(DDZ_PAUSE_SCALE=1000) as server:
        served["panels"] = pushed_panels(server, organiser, contest, own.game)
        for game in games[1:]:
            assert Tab(server, game.slug, session_of(organiser)).close_code() == 4403
        tab = Tab(server, own.game.slug, session_of(organiser))
        tab.until(lambda screen: screen.is_over)
        assert tab.ask({"do": "hints"})["kind"] == "notice"
        served["the table's socket"] = "".join(tab.received)
        tab.close()
    state = table.state
    played = [card for turn in state.turns for card in turn.cards]
    known = {*played, *state.deal.hands[own.index], *state.deal.bottom}
    assert len(known) < 54
    assert_nothing_shows(served, contest, games, known)

    finish(playing)
    advanced(contest)
    assert (
        signed_in(organiser).get(done.get_absolute_url().removesuffix("table/")).status_code == 200
    )
