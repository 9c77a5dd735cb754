"""An endgame's hands, its solution, and nudges towards it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.cardplay import CardPlay
from games.engine.cards import Cards, pick
from games.engine.endgame import Endgame
from games.engine.plays import PASS, Play
from games.tables.display.cards import as_laid
from games.tables.display.narration import ListedMove
from games.tables.display.wording import KINDS, play_name

from .playing import PlayerTurn


def seat_names(seats: int, landlord: int) -> list[str]:
    you = pgettext("seat", "You")
    if seats == 2:
        return [you, _("Opponent")]
    if landlord == 0:
        return [you, _("Next player"), _("Last player")]
    return [you, *(_("Landlord") if seat == landlord else _("Partner") for seat in (1, 2))]


def named_hands(endgame: Endgame) -> list[tuple[str, Cards]]:
    return list(zip(seat_names(len(endgame.hands), endgame.landlord), endgame.hands, strict=True))


def listed(start: CardPlay, landlord: int, line: Sequence[Play]) -> list[ListedMove]:
    names, moves = seat_names(len(start.hands), landlord), []
    for play in line:
        seat = start.turn
        assert seat is not None
        cards = pick(start.hands[seat], play.ranks)
        moves.append(
            ListedMove(names[seat], play_name(play), as_laid(cards, play), not start.to_beat)
        )
        start = start.after(cards)
    return moves


def nudge(play: Play, *, is_second: bool) -> str:
    """First the kind of play, and when asked again the play itself."""
    if play is PASS:
        return _("You don't have to beat this one.")
    if is_second:
        return _("Play this: %(play)s.") % {"play": play_name(play)}
    return _("Try this kind: %(kind)s. Ask again for the cards.") % {"kind": KINDS[play.kind]}


def what_went_wrong(slip: PlayerTurn | None) -> str:
    if slip is None:
        return _("These hands can't be won against perfect play.")
    turn = {
        "number": slip.turns_before // len(slip.position.hands) + 1,
        "play": play_name(slip.play),
    }
    return _("The win slipped away on your turn %(number)s: %(play)s.") % turn
