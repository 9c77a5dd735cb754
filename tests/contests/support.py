"""Makes contests through the site's own doors, and plays their games without a server."""

from collections import defaultdict
from fractions import Fraction

from asgiref.sync import async_to_sync
from django.utils import timezone

from ddzsite.common.refusals import RedirectError
from games.contests import rounds
from games.contests.display import load_panels
from games.contests.models import Contest
from games.models import Game
from games.tables.models import Presence
from games.tables.presence import presence_changed
from games.tables.table import Table
from tests.support.games import CHANCE, new_user, play_out, signed_in

CHOICES = {"name": "公司杯", "form": "together", "length": 3, "hours": 24, "mode": "points"}


def post(user, contest, action, **form):
    return signed_in(user).post(f"{contest.get_absolute_url()}{action}/", form)


def make_contest(organiser, *others, **choices):
    """Return a new contest, which the others have entered under their user names."""
    form = CHOICES | {"nickname": organiser.username} | choices
    assert signed_in(organiser).post("/contests/", form).status_code == 302
    contest = Contest.objects.latest("pk")
    for user in others:
        assert post(user, contest, "enter", nickname=user.username).status_code == 302
    return contest


def people(count):
    return [new_user() for _ in range(count)]


def started(users, **choices):
    contest = make_contest(*users, **choices)
    post(users[0], contest, "start")
    return advanced(contest)


def advanced(contest):
    """Do what the server's scheduler would, and return the contest as it then stands."""
    rounds.advance(contest.pk)
    contest.refresh_from_db()
    return contest


def games_under_way(contest):
    games = Game.objects.filter(shared_deal__in_contest__contest=contest, outcome="under_way")
    return list(games.order_by("pk"))


def finish(*games):
    return [play_out(Table.load(game.pk), CHANCE.random()) for game in games]


def play_round(contest):
    """Play the round that has been seated. The pauses must be scaled to nothing."""
    for _ in range(3):
        finish(*games_under_way(contest))
        advanced(contest)


def begin_own_deal(user, contest):
    return Game.objects.get(slug=post(user, contest, "play").url.split("/")[2])


def play_own_deal(user, contest):
    """Play an entrant's next deal in their own time, and `master`'s game of it."""
    game = begin_own_deal(user, contest)
    return finish(game.shared_deal.in_contest.master_game, game)[1]


def vanish(user):
    Presence.objects.filter(user=user).update(away_since=timezone.now())
    presence_changed.send(None, user_ids={user.pk})


def panel(user, contest, name, subject=""):
    """Return the HTML that a panel gets for this user, or the address that its page is sent to."""
    try:
        return load_panels(contest.pk).draw(user and user.pk, f"contest_{name}", subject)
    except RedirectError as redirect:
        return str(redirect)


def body_of(response):
    async def streamed():
        return b"".join([chunk async for chunk in response.streaming_content])

    return (async_to_sync(streamed)() if response.streaming else response.content).decode()


def downloaded(user, contest):
    return signed_in(user).get(f"{contest.get_absolute_url()}contest.json").json()


def standings_from(download):
    """Return each name's place and percentage from a download's tables, with none of our code."""
    totals = {one["id"]: Fraction() for one in download["entrants"]}
    for deal in download["deals"]:
        by_seat, masters = defaultdict(dict), None
        for table in deal["tables"]:
            scores = [0, 0, 0] if table.get("passed") else table["record"]["result"]["scores"]
            if table["entrants"] == [None] * 3:
                masters = scores
            for seat, entrant in enumerate(table["entrants"]):
                if entrant is not None:
                    by_seat[seat][entrant] = scores[seat]
        for seat, scores in by_seat.items():
            for entrant, own in scores.items():
                others = [s for other, s in scores.items() if other != entrant] or [masters[seat]]
                points = sum(2 if other < own else other == own for other in others)
                totals[entrant] += Fraction(100 * points, 2 * len(others) * len(download["deals"]))
    return {
        one["name"]: (
            1 + sum(total > totals[one["id"]] for total in totals.values()),
            round(float(totals[one["id"]]), 1),
        )
        for one in download["entrants"]
    }
