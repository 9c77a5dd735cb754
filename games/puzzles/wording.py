"""Words an endgame's hands, its solution, nudges towards it, and why a typed hand is refused."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.engine.cardplay import CardPlay
from games.engine.cards import Cards, pick
from games.engine.endgame import Endgame
from games.engine.plays import PASS, Play
from games.engine.typed_hands import Problem, UnreadableHandError
from games.tables.display.narration import ListedMove
from games.tables.display.wording import KINDS, as_laid, play_name, rank_name

from .playing import PlayerTurn

_PROBLEMS = {
    Problem.TOO_LONG: gettext_lazy("Write a hand in at most %(most)s characters."),
    Problem.NOT_A_CARD: gettext_lazy("“%(text)s” is not a card."),
    Problem.NO_ONE: gettext_lazy("There is no 1. Write A for an ace, and 10 for a ten."),
    Problem.CARD_MISSING: gettext_lazy("A card is missing beside “%(text)s”."),
    Problem.WHICH_JOKER: gettext_lazy("Say which joker it is: small joker (B) or big joker (R)."),
    Problem.DIAMOND_OR_JOKER: gettext_lazy(
        "“%(text)s” could mean a diamond, or “%(other)s”. Write “%(one)s” or “%(other)s”."
    ),
    Problem.TWO_MEANINGS: gettext_lazy(
        "“%(text)s” could mean “%(one)s” or “%(other)s”. Write out the one that you mean."
    ),
}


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
        cards = pick(start.hands[seat], play.spent)
        moves.append(
            ListedMove(names[seat], play_name(play), as_laid(cards, play), not start.to_beat)
        )
        start = start.after(cards)
    return moves


def nudge(play: Play, *, is_second: bool) -> str:
    """Return a nudge that names the kind of the winning play or, the second time, its cards."""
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


def why_unreadable(error: UnreadableHandError) -> str:
    """Return the refusal as a sentence for the player."""
    meanings = {
        name: " ".join(map(rank_name, str(error.facts[name])))
        for name in error.facts.keys() & {"one", "other"}
    }
    return str(_PROBLEMS[error.problem]) % (error.facts | meanings)
