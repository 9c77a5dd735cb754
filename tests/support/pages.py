"""The site's pages, for the checks that every one of them must pass."""

from games.clubs.models import ClubContest, ClubTable
from games.friends.membership import leave_room
from tests.clubs.support import club_of
from tests.contests.support import make_contest, play_own_deal

from .coach import coached, lost_game
from .deals import BOMB_AND_RUN, ONE_PLAY
from .games import WIN_AT_ONCE, friends_game, new_user, play_out, rigged, room_of, shuffled
from .puzzles import AT_ONCE, daily_game, puzzle_game, short_day


def every_page(user):
    """Gives the user games and rooms, and returns paths. The last is a table under way."""
    match = play_out(friends_game(user, new_user("009"), match_length=3)).game.match
    leave_room(match.room, user)
    lost = coached(lost_game(user))
    first, *_ = short_day()
    daily = daily_game(user, first, AT_ONCE).game.slug
    puzzle = puzzle_game(user, "3A *K 45").game.slug
    contest = make_contest(user, rival := new_user("006"), form="own_time", name="2027")
    for entrant in (user, rival):
        play_own_deal(entrant, contest)
    club = club_of(user, rival, name="2029")
    ClubTable.objects.create(club=club, room=match.room)
    ClubContest.objects.create(club=club, contest=contest)
    over, won, live = (
        table.game.slug
        for table in (
            play_out(shuffled(user, doubling=True, clumped=True)),
            rigged(user, ONE_PLAY, *WIN_AT_ONCE),
            rigged(user, BOMB_AND_RUN, 3),
        )
    )
    return [
        *("/", "/help/", "/lessons/", "/history/", "/statistics/", "/friends/", "/nowhere/"),
        *(f"/accounts/{page}" for page in ("", "login/", "password/", "forgot/", "delete/")),
        *(room_of(host).get_absolute_url() for host in (user, new_user("008"))),
        match.get_absolute_url(),
        *("/contests/", make_contest(rival, name="2028").get_absolute_url()),
        *(contest.get_absolute_url() + page for page in ("", "projector/", "deals/1/")),
        *("/clubs/", club_of(rival, name="2030").get_absolute_url()),
        *(club.get_absolute_url() + page for page in ("", "members/", "past/")),
        f"{club.get_absolute_url()}weeks/{club.open_week}/",
        *("/rating/", "/book/", user.bookentry_set.latest("step").get_absolute_url()),
        f"/games/{lost}/?step=10",
        f"/games/{lost}/line/10/",
        *("/daily/", "/puzzles/", "/puzzles/1/", "/puzzles/own/?sides=last&mine=34A&next=5K"),
        *("/puzzles/chapters/bomb/", "/ask/record/", "/ask/?hand=3455789TJQKAA222R"),
        f"/games/{daily}/",
        f"/games/{daily}/table/",
        f"/games/{puzzle}/table/",
        f"/games/{over}/",
        f"/games/{over}/shuffle/",
        f"/games/{won}/table/",
        f"/games/{live}/table/",
    ]
