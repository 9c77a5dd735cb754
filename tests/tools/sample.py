"""Stores a small site with today's code, as a sample that every later release must open."""

import argparse
import json
import os
import re
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from django.core.management import call_command

from tests.support.servers import Postgres
from tests.support.site import set_up_site

PASSWORD = "三带一 and a rocket"
FAR_AHEAD = datetime(2999, 1, 1, tzinfo=UTC)


def what_pages_show(client):
    lobby = client.get("/").text
    record = re.search(r'id="record"[^>]*>([^<]+)', lobby)[1]
    return {
        "ddz_session": client.cookies["ddz_session"].value,
        "score": int(re.search(r'id="score"[^>]*>(-?\d+)', lobby)[1]),
        "wins_and_losses": list(map(int, re.findall(r"\d+", record))),
        "history": re.findall(r'href="/games/([\w-]+)/"', client.get("/history/").text),
        "records": list(map(json.loads, b"".join(client.get("/history/games.jsonl")).splitlines())),
    }


def make_site():
    """Returns what its people were shown, and one game's download."""
    from django.contrib.sessions.models import Session
    from django.test import Client

    from accounts.models import User
    from games.lessons.course import LESSONS
    from games.puzzles import collection, playing
    from tests.clubs.support import club_of
    from tests.contests.support import make_contest
    from tests.lessons.support import lesson_game
    from tests.puzzles.test_puzzles import solve
    from tests.support import games
    from tests.support.coach import coached, lost_game
    from tests.support.puzzles import AT_ONCE, daily_game, puzzle_game, short_day

    def under_way(table, **people):
        seats = {name: table.seat_of(user.pk).index for name, user in people.items()}
        table = games.play_out(table, until=lambda state: state.turns and state.turn == 0)
        hands = {name: " ".join(table.state.hands[seat]) for name, seat in seats.items()}
        return {"game": table.game.slug, "ply": table.ply, "hands": hands}

    guest = games.new_user(is_guest=True)
    ming, hong = (games.new_user(name, password=PASSWORD) for name in ("阿明", "Hong"))
    people = {"guest": guest, "阿明": ming, "Hong": hong}
    clients = {name: games.signed_in(user) for name, user in people.items()}

    wild = games.play_out(games.shuffled(guest, doubling=True, clumped=True, wild=True)).game.slug
    lost = coached(lost_game(ming))
    clients["阿明"].post(f"/games/{lost}/share/", {"shared": "yes"})
    daily = daily_game(ming, short_day()[0], AT_ONCE).game
    solve(ming, collection.numbered(1))
    puzzle = puzzle_game(ming, "3456A 789K", "3", "7", "A", "")
    playing.take_back(puzzle, puzzle.ply, None)
    club, contest = club_of(ming, hong), make_contest(ming, hong, form="own_time")
    lesson_game(ming, LESSONS[0].name, moves=None)
    room = games.play_out(games.friends_game(ming, hong, clock=0, match_length=3)).game.room
    live = [
        under_way(games.shuffled(guest, doubling=True), guest=guest),
        under_way(games.next_deal(room), 阿明=ming, Hong=hong),
    ]

    replay = clients["阿明"].get(f"/games/{lost}/?step=10").text
    commentary = re.search(r'id="commentary".*?</div>', replay, re.S)[0]
    invitation = Client().get(room.get_absolute_url()).text
    shown = {
        "people": {name: what_pages_show(client) for name, client in clients.items()},
        "live": live,
        "shared": lost,
        "review": {
            "player": "阿明",
            "game": lost,
            "chances": {"10": re.findall(r"\d+%", commentary)},
        },
        "friends": {
            "address": room.get_absolute_url(),
            "names": ["阿明", "Hong"],
            "tallies": re.findall(r"<b\b[^>]*>\s*([-+]\d+)\s*</b>", invitation),
        },
    }
    for name in ("阿明", "Hong"):
        shown["people"][name]["password"] = PASSWORD
    shown["people"]["阿明"]["pages"] = {
        f"/daily/{daily.shared_deal.daily.day}/": f"/games/{daily.slug}/",
        "/puzzles/": "/puzzles/2/play/",
        "/book/": ming.bookentry_set.earliest("step").get_absolute_url(),
        f"/games/{puzzle.game.slug}/table/": 'data-card="A',
        club.get_absolute_url(): "Hong",
        contest.get_absolute_url(): "Hong",
        room.matches.get().get_absolute_url(): "Hong",
    }
    record = clients["guest"].get(f"/games/{wild}/record.json").content
    Session.objects.update(expire_date=FAR_AHEAD)
    User.objects.update(last_seen=FAR_AHEAD)
    return shown, record


def main(folder, postgres):
    name = "postgresql" if postgres else "sqlite"
    with ExitStack() as stack:
        set_up_site(stack.enter_context(Postgres()).url if postgres else "")
        from django.test.utils import setup_test_environment

        setup_test_environment()
        shown, record = make_site()
        folder.mkdir(exist_ok=True)
        call_command("backup", os.fspath(folder / f"{name}.zip"))
    (folder / f"{name}.json").write_text(json.dumps(shown, ensure_ascii=False) + "\n")
    (folder / "record.json").write_bytes(record)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--postgres", action="store_true")
    main(**vars(parser.parse_args()))
