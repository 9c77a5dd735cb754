"""Words the coach's comment on each move of a replay, and on a whole game's play."""

from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots.judging.scale import scale
from games.engine.judging import parse_play
from games.engine.plays import Play
from games.engine.position import PlayPosition
from games.engine.state import Phase, State
from games.models import Actor, Verb
from games.tables.display.names import sentence, short_name
from games.tables.display.wording import FACTORS, bid_name

from ..models import RatedGame, Review
from ..ratings import Rating
from ..reviews import Decision, Steps
from .reasons import play_reason, stake_reason

COSTLY = 20  # points of winning chance


class ListedMove(NamedTuple):
    step: int
    number: int | None  # among the turns of the card play, from 1
    seat: int
    who: str
    what: str
    leads: bool
    by_autopilot: bool = False


class Option(NamedTuple):
    name: str
    figure: str
    is_made: bool
    is_advised: bool


class Comment(NamedTuple):
    text: str = ""
    options: tuple[Option, ...] = ()
    is_mistake: bool = False
    has_line: bool = False

    @property
    def shows_advice(self) -> bool:
        return any(option.is_advised for option in self.options)


def moves_of(steps: Steps, names: list[str]) -> list[ListedMove]:
    moves = []
    for step, ((_earlier, before), (action, after)) in enumerate(pairwise(steps)):
        if action.verb == Verb.LAY:
            move = listed_turn(step, after, names)
        else:
            what = _("Left the game")
            if action.verb != Verb.LEAVE:
                what = choice_name(before, action.value)
            move = ListedMove(step, None, action.seat, names[action.seat], what, leads=False)
        moves.append(move._replace(by_autopilot=action.actor == Actor.AUTOPILOT))
    return moves


def listed_turn(step: int, after: State, names: list[str]) -> ListedMove:
    seat, _cards, play, leads = after.turns[-1]
    return ListedMove(step, len(after.turns), seat, names[seat], sentence(short_name(play)), leads)


def choice_name(state: State, choice: str) -> str:
    """Return the name of a bid, a doubling factor or a play, given as in `Review.advice`."""
    if state.phase is Phase.BIDDING:
        return bid_name(state.auction.mode, state.auction.bids, int(choice))
    if state.phase is Phase.DOUBLING:
        return str(FACTORS[int(choice)])
    return sentence(short_name(parse_play(choice, state.wild)))


def comment_on(decision: Decision, review: Review) -> Comment:
    state, made = decision.state, decision.choice
    options = _options(decision, review)
    if len(state.legal_plays()) == 1:
        return Comment(options=(options[0]._replace(is_advised=False),))  # it was forced
    if review.is_mistake:
        text = reason_in_words(decision, review)
    elif review.advice == made:
        text = _("The coach agrees.")
    elif review.options:
        advice = choice_name(state, review.advice)
        text = _("The coach prefers “%(advice)s”, but only a little.") % {"advice": advice}
    else:
        text = _("This is no clear mistake.")
    is_other = any(option.is_advised and not option.is_made for option in options)
    return Comment(text, options, review.is_mistake, is_other and isinstance(decision.made, Play))


def reason_in_words(decision: Decision, review: Review) -> str:
    state, position, reason = decision.state, decision.position, decision.reason_for(review.advice)
    if isinstance(position, PlayPosition) and isinstance(decision.made, Play):
        return play_reason(reason, position, decision.made, parse_play(review.advice, state.wild))
    made, advice = choice_name(state, decision.choice), choice_name(state, review.advice)
    return stake_reason(reason, made, advice)


def _options(decision: Decision, review: Review) -> tuple[Option, ...]:
    """Return the choices to list under a move: the one made, then the others from the best down."""
    made = decision.choice
    if not review.options:  # the first release kept two chances, and only a mistake's are sound
        figures = {review.advice: f"{review.advised_percent}%"} if review.is_mistake else {}
        figures[made] = f"{review.percent}%"
    elif isinstance(decision.made, Play):
        figures = {ranks: f"{chance:.0%}" for ranks, chance in review.options}
    else:
        pattern = _("expects %(score)+.1f")
        figures = {choice: pattern % {"score": score} for choice, score in review.options}
    return tuple(
        Option(choice_name(decision.state, one), figures[one], one == made, one == review.advice)
        for one in sorted(figures, key=lambda one: one != made)
    )


def form_in_words(rated: RatedGame, before: Rating) -> str:
    """Return one line on how well a game was played, and what that did to the rating."""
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
