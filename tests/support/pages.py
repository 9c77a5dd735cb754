"""The site's pages, for the checks that every one of them must pass."""

from .deals import BOMB_AND_RUN, ONE_PLAY
from .games import WIN_AT_ONCE, new_user, play_out, rigged, room_of, shuffled


def every_page(user):
    """Gives the user games and rooms, and returns paths. The last is a table under way."""
    over, won, live = (
        table.game.slug
        for table in (
            play_out(shuffled(user)),
            rigged(user, ONE_PLAY, *WIN_AT_ONCE),
            rigged(user, BOMB_AND_RUN, 3),
        )
    )
    return [
        *("/", "/help/", "/history/", "/statistics/", "/friends/", "/nowhere/"),
        *(f"/accounts/{page}" for page in ("", "login/", "password/", "forgot/", "delete/")),
        *(f"/t/{room_of(host).code}/" for host in (user, new_user("008"))),
        f"/games/{over}/",
        f"/games/{over}/shuffle/",
        f"/games/{won}/table/",
        f"/games/{live}/table/",
    ]
