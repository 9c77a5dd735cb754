"""Words the coach's comment on each move of a replay, and on a whole game's play."""

from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import ranks_of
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
from .reads import outcome_in_words
from .reasons import in_a_row, play_reason, split_bomb_in_words, stake_reason


class ListedMove(NamedTuple):
    step: int
    number: int | None  # among the player's own turns of the card play, from 1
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
    is_praised: bool = False
    has_line: bool = False

    @property
    def shows_advice(self) -> bool:
        return any(option.is_advised for option in self.options)


def own_number(turn: int) -> int:
    """Return which of its player's own turns this turn of the card play is, counting from 1."""
    return turn // 3 + 1


def moves_of(steps: Steps, names: list[str], own: int | None) -> list[ListedMove]:
    """Return a game's moves. Only the turns of the reader's own seat are numbered."""
    moves = []
    for step, ((_earlier, before), (action, after)) in enumerate(pairwise(steps)):
        if action.verb == Verb.LAY:
            move = listed_turn(step, after, names, own)
        else:
            what = _("Left the game")
            if action.verb != Verb.LEAVE:
                what = choice_name(before, action.value)
            move = ListedMove(step, None, action.seat, names[action.seat], what, leads=False)
        moves.append(move._replace(by_autopilot=action.actor == Actor.AUTOPILOT))
    return moves


def listed_turn(step: int, after: State, names: list[str], own: int | None) -> ListedMove:
    seat, _cards, play, leads = after.turns[-1]
    number = own_number(len(after.turns) - 1) if seat == own else None
    return ListedMove(step, number, seat, names[seat], sentence(short_name(play)), leads)


def choice_name(state: State, choice: str) -> str:
    """Return the name of a bid, a doubling factor or a play, given as in `Review.advice`."""
    if state.phase is Phase.BIDDING:
        return bid_name(state.auction.mode, state.auction.bids, int(choice))
    if state.phase is Phase.DOUBLING:
        return str(FACTORS[int(choice)])
    return sentence(short_name(parse_play(choice, state.wild)))


def comment_on(decision: Decision, review: Review) -> Comment:
    options = _options(decision, review)
    if len(decision.state.legal_plays()) == 1:
        return Comment(options=(options[0]._replace(is_advised=False),))  # it was forced
    text = reason_in_words(decision, review) if review.is_mistake else _approval(decision, review)
    return Comment(text, options, review.is_mistake, review.is_praised, bool(review.line))


def reason_in_words(decision: Decision, review: Review) -> str:
    """Return why a choice was a mistake, and how the cards lay if the reason turns on them."""
    state, position = decision.state, decision.position
    if isinstance(position, PlayPosition) and isinstance(decision.made, Play):
        return _with_outcome(decision, review, position, decision.made)
    made, advice = choice_name(state, decision.choice), choice_name(state, review.advice)
    return stake_reason(decision.reason_in(review), made, advice)


def _approval(decision: Decision, review: Review) -> str:
    """Return the comment on a choice that was no mistake."""
    state, position, made = decision.state, decision.position, decision.made
    if review.is_praised and isinstance(position, PlayPosition):
        pattern = _("Much better than the obvious “%(play)s”.")
        opening = sentence(pattern % {"play": choice_name(state, review.tempting)})
        tempting = parse_play(review.tempting, state.wild)
        return in_a_row(opening, _with_outcome(decision, review, position, tempting))
    if review.advice == decision.choice:
        return _("The coach agrees.")
    if not review.options:
        return _("This is no clear mistake.")
    pattern, more = _("The coach prefers “%(advice)s”, but only a little."), ""
    if isinstance(position, PlayPosition) and isinstance(made, Play):
        advice = parse_play(review.advice, state.wild)
        more = split_bomb_in_words(position, advice)
        if review.reason:
            pattern = _("This is no clear mistake, but the coach prefers “%(advice)s”.")
            more = play_reason(decision.reason_in(review), position, made, advice)
    return in_a_row(sentence(pattern % {"advice": choice_name(state, review.advice)}), more)


def _with_outcome(decision: Decision, review: Review, position: PlayPosition, worse: Play) -> str:
    reason, advice = decision.reason_in(review), parse_play(review.advice, position.wild)
    text = play_reason(reason, position, worse, advice)
    if reason.read is None:
        return text
    hands = [ranks_of(hand) for hand in decision.state.hands]
    outcome = outcome_in_words(reason.read, position, hands, chose_well=review.is_praised)
    return in_a_row(text, outcome)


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
    facts = {"rating": after.value, "change": after.value - before.value}
    if before.is_settled:
        standing = _("Rating %(rating)s (%(change)+d)") % facts
    else:
        standing = _("Placed: rating %(rating)s") % facts if after.is_settled else after.placement
    return " · ".join(filter(None, [str(rated.get_remark_display()), standing]))
