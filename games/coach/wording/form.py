"""One line on how a game was played, whatever its outcome."""

from django.utils.translation import gettext as _

from games.bots.judging.scale import scale

from ..models import RatedGame
from ..ratings import rated_games, rating_after

COSTLY = 20  # points of winning chance


def form_in_words(rated: RatedGame) -> str:
    games = rated_games(rated.user).filter(pk__lt=rated.pk)
    before = rating_after(games)
    after = before.after(rated.form, rated.share)
    return _("%(form)s · Rating %(rating)s (%(change)+d)") % {
        "form": _quality(rated),
        "rating": after.value,
        "change": after.value - before.value,
    }


def _quality(rated: RatedGame) -> str:
    if rated.game.forfeit is not None:
        return _("Left early")
    if rated.share == 0:
        return _("No choice of your own")
    if rated.share < 1:
        return _("Partly on autopilot")
    # Each bot's level reaches halfway to the next.
    regular = scale().regular
    if rated.form >= (regular + 1) / 2:
        return _("Very well played")
    if rated.form >= regular / 2:
        return _("Soundly played")
    return _("A few slips") if rated.points > -COSTLY else _("Costly mistakes")
