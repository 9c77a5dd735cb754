"""Words an endgame's hands, its solution, nudges towards it, refutations and its idea."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.engine.cardplay import CardPlay
from games.engine.cards import Cards, pick
from games.engine.endgame import Endgame
from games.engine.plays import PASS, Play
from games.engine.position import PlayPosition
from games.tables.display.names import rival_name, sentence, short_name
from games.tables.display.narration import ListedMove
from games.tables.display.wording import KIND_NAMES, as_laid, play_name

from .ideas import Idea, Step, Theme
from .playing import PlayerTurn

_IDEAS = {
    Theme.FEEDS_PARTNER: gettext_lazy(
        "Alone you would lose to the landlord, so play for your partner: leading the %(play)s "
        "wins, and the %(trap)s loses."
    ),
    Theme.BREAKS_BOMB: gettext_lazy(
        "The %(other)s had to be broken up: on your turn %(turn)s, nothing else won."
    ),
    Theme.HOLDS_BOMB: gettext_lazy(
        "The %(other)s had to wait: played on your turn %(turn)s, it would have lost."
    ),
    Theme.BOMBS_AT_ONCE: gettext_lazy(
        "There was no waiting: on your turn %(turn)s, only bombing won."
    ),
    Theme.SPLITS: gettext_lazy(
        "The key was to split the %(other)s on your turn %(turn)s: without a split, you lose."
    ),
    Theme.SACRIFICES: gettext_lazy(
        "You gave up the %(play)s to draw out the %(other)s. Leading the lower %(trap)s loses."
    ),
    Theme.LETS_IT_GO: gettext_lazy(
        "The key was to let the %(other)s go by on your turn %(turn)s: beating it loses."
    ),
    Theme.WINS_LEAD_BACK: gettext_lazy(
        "You led the %(play)s, and took that trick with the %(other)s. Leading the %(trap)s loses."
    ),
    Theme.FORCES_A_SPLIT: gettext_lazy(
        "To beat your %(play)s, they had to split a pair or a trio. Leading the %(trap)s loses."
    ),
    Theme.LEAVES_ONE_ANSWER: gettext_lazy(
        "Only the %(other)s could beat your %(play)s, and they lose with or without spending it. "
        "Leading the %(trap)s loses."
    ),
    Theme.UNANSWERED: gettext_lazy(
        "No opponent could beat your %(play)s, so it went at once. Leading the %(trap)s loses."
    ),
    Theme.RESISTS_INSTINCT: gettext_lazy(
        "Your turn %(turn)s decided it: “%(play)s” wins, and “%(trap)s” loses."
    ),
}


def seat_names(seats: int, landlord: int) -> list[str]:
    you = pgettext("seat", "You")
    if seats == 2:
        return [you, _("Opponent")]
    if landlord == 0:
        return [you, _("Next player"), _("Previous player")]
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
    return _("Try this kind: %(kind)s. Ask again for the cards.") % {"kind": KIND_NAMES[play.kind]}


def what_went_wrong(slip: PlayerTurn | None) -> str:
    if slip is None:
        return _("These hands can't be won against perfect play.")
    turn = {
        "number": slip.turns_before // len(slip.position.hands) + 1,
        "play": play_name(slip.play),
    }
    return _("You lost the win on your turn %(number)s: %(play)s.") % turn


def refutation(line: Sequence[Step]) -> str:
    """Return a sentence on how a line's first play loses: by the opponents' first play in it."""
    position, made = line[0]
    theirs = (step for step in line if not position.are_allies(step.position.turn, 0))
    if (reply := next((step for step in theirs if step.play is not PASS), None)) is None:
        return sentence(_("“%(made)s” loses.") % {"made": short_name(made)})  # the line was cut
    beaten, seat = reply.position.to_beat or PASS, reply.position.turn
    if made is PASS:
        pattern = _("Passing loses: %(rival)s goes on with the %(reply)s.")
    elif beaten is made and line.index(reply) < len(position.hands):
        pattern = _("The %(made)s loses: %(rival)s beats it with the %(reply)s.")
    else:
        pattern = _("The %(made)s loses: %(rival)s then beats the %(beaten)s with the %(reply)s.")
    if len(position.hands) == 2:
        rival = _("your opponent")
    else:
        rival = rival_name(PlayPosition(0, "", position.landlord, ""), seat)
    plays = {"made": made, "beaten": beaten, "reply": reply.play}
    return sentence(pattern % {"rival": rival, **{key: short_name(plays[key]) for key in plays}})


def idea(found: Idea | None) -> str:
    if found is None:
        return _("None of your choices could have lost.")
    plays = {key: short_name(getattr(found, key)) for key in ("play", "trap", "other")}
    pattern = str(_IDEAS[found.theme])
    if found.turn > 1 and "%(turn)s" not in pattern:
        pattern = _("On your turn %(turn)s: %(idea)s") % {"turn": found.turn, "idea": pattern}
    return sentence(pattern % {"turn": found.turn, **plays})
