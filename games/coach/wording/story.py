"""Tells a game's story: the deal, the player's choices, what they couldn't know, and the ending."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots.judging.rewinding import each_turn, only_passed
from games.engine.plays import PASS
from games.engine.state import Phase
from games.models import Actor, Verb
from games.tables.display.names import sentence, short_name

from ..models import Review, Story
from ..reviews import Steps
from .commentary import choice_name, own_number

ALL_BUT_SURE, GOOD_DEAL, POOR_DEAL, HOPELESS = 98, 60, 40, 10  # chances, in per cent
# In points of winning chance:
WORTH_A_WORD = 3
SMALL_LOSSES = 10
LEAST_TURN = 20
LEAST_OF_A_PARTNER = 15


class Swing(NamedTuple):
    """Records how the player's winning chance moved between two turns of their own."""

    turns: range
    before: int
    after: int


class Teller:
    def __init__(self, story: Story, steps: Steps, seat: int, reviews: dict[int, Review]) -> None:
        """Prepare to tell a seat's game, from its reviews by step."""
        self.story, self.steps, self.seat, self.end = story, steps, seat, steps[-1][1]
        states = {step: steps[step][1] for step in reviews}
        self.stakes = {at: one for at, one in reviews.items() if states[at].phase != Phase.PLAYING}
        self.reviews = {  # those of the card play, by turn
            len(states[at].turns): one for at, one in reviews.items() if at not in self.stakes
        }
        # The turn at which a practice game took over from the game that it repeats.
        self.start = sum((one.verb, one.actor) == (Verb.LAY, Actor.COPY) for one, _state in steps)
        winner = self.end.card_play.winner if self.end.card_play else None
        self.won = None if winner is None else self._is_ally(winner)

    def sentences(self) -> list[str]:
        told = [self._opening(), *self._wrong_stakes()]
        if self.end.turns[self.start :]:
            turn, turning_point = self._turning_point()
            if turn < self._worst_mistake():
                told += [turning_point, *self._own_choices(), self._ending()]
            else:
                told += [*self._own_choices(), turning_point, self._ending()]
        return [sentence(text) for text in (*told, self._leaving()) if text]

    def _is_ally(self, seat: int) -> bool:
        return (seat == self.end.landlord) == (self.seat == self.end.landlord)

    def _opening(self) -> str:
        if self.end.landlord is None:
            return ""
        firsts = range(self.start, self.start + 3)
        first = next((self.reviews[turn] for turn in firsts if turn in self.reviews), None)
        facts = {"role": self._role(), "number": own_number(self.start)}
        if first is None:
            return "" if self.start else _("%(role)s.") % facts
        chance = _best(first)
        if self.start:
            pattern = _(
                "This practice began at your turn %(number)s, with a chance of about %(chance)s%%."
            )
        elif chance >= ALL_BUT_SURE:
            pattern = _("%(role)s, and were all but sure to win.")
        elif chance >= GOOD_DEAL:
            pattern = _("%(role)s, with a good chance of about %(chance)s%% to win.")
        elif chance > POOR_DEAL:
            pattern = _("%(role)s, with a chance of about %(chance)s%% to win.")
        else:
            pattern = _("%(role)s, with a chance of only about %(chance)s%% to win.")
        return pattern % (facts | {"chance": chance})

    def _role(self) -> str:
        is_landlord = self.seat == self.end.landlord
        bids = [
            choice_name(before, action.value)
            for (_earlier, before), (action, _after) in pairwise(self.steps)
            if (action.seat, action.verb, action.actor) == (self.seat, Verb.BID, Actor.PLAYER)
        ]
        if not bids:
            return _("You were the landlord") if is_landlord else _("You were a peasant")
        if is_landlord:
            return _("You chose “%(bid)s” and became the landlord") % {"bid": bids[-1]}
        return _("You chose “%(bid)s” and were a peasant") % {"bid": bids[-1]}

    def _wrong_stakes(self) -> Iterator[str]:
        for step, review in self.stakes.items():
            if review.is_mistake:
                state, action = self.steps[step][1], self.steps[step + 1][0]
                yield _("“%(made)s” was a mistake: “%(advice)s” was better.") % {
                    "made": choice_name(state, action.value),
                    "advice": choice_name(state, review.advice),
                }

    def _own_choices(self) -> Iterator[str]:
        choices = [turn for turn, _points in self.story.points if turn >= self.start]
        own = [turn for turn in choices if turn in self.reviews]
        if not own:
            if choices:
                yield _("Autopilot made all your choices.")
            elif self.won is not None:
                yield _("You never had a choice of plays.")
            return
        mistakes = [turn for turn in own if self.reviews[turn].is_mistake]
        if is_passive := only_passed(self.end, self.seat):
            yield _("You passed whenever you could have beaten a play.")
        if mistakes:
            yield self._mistakes(mistakes)
        elif sum(self.reviews[turn].cost for turn in own) >= SMALL_LOSSES:
            yield _("No one play was a clear mistake, but small losses added up.")
        elif all(_best(self.reviews[turn]) <= HOPELESS for turn in own):
            yield _("Whenever you had a choice, there was little chance either way.")
        elif len(own) < len(choices):
            yield _("Autopilot made some of your choices, and your own had no clear mistake.")
        elif not is_passive:
            yield _("Your play had no clear mistake.")
        praised = [turn for turn in own if self.reviews[turn].is_praised]
        if praised and not is_passive:
            yield _("Your turn %(number)s was well played.") % {"number": own_number(praised[0])}

    def _worst_mistake(self) -> int:
        """Return the turn of the costliest mistake, or 0 if there was none."""
        mistakes = (turn for turn, review in self.reviews.items() if review.is_mistake)
        return max(mistakes, key=lambda turn: self.reviews[turn].cost, default=0)

    def _mistakes(self, turns: list[int]) -> str:
        worst = self.reviews[turn := self._worst_mistake()]
        if worst.cost < WORTH_A_WORD:
            pattern = _("At your turn %(number)s, the use of a bomb cost you in the multiplier.")
        elif len(turns) == 1:
            pattern = _(
                "Your turn %(number)s was a mistake: your chance fell from %(before)s%% to "
                "%(after)s%%."
            )
        else:
            pattern = _(
                "Of your %(count)s mistakes in play, turn %(number)s was the worst: your chance "
                "fell from %(before)s%% to %(after)s%%."
            )
        facts = {"count": len(turns), "number": own_number(turn)}
        return pattern % (facts | {"before": worst.advised_percent, "after": worst.percent})

    def _swings(self) -> Iterator[Swing]:
        last, choices = len(self.end.turns), dict(self.story.points)
        for turn, review in self.reviews.items():
            until = turn + 3
            if not self.won and self._rivals_bomb(range(turn + 1, min(until, last))) is not None:
                # A bomb is to blame for all that the player could then only watch.
                while until in self.reviews and until not in choices:
                    until += 3
            if following := self.reviews.get(until):
                yield Swing(range(turn + 1, until), review.percent, _best(following))
            elif self.won is not None and turn + 1 < last <= until:
                yield Swing(range(turn + 1, last), review.percent, 100 * self.won)

    def _rivals_bomb(self, among: range) -> int | None:
        turns = self.end.turns
        bombs = (at for at in among if turns[at].play.is_bomb and not self._is_ally(turns[at].seat))
        return next(bombs, None)

    def _turning_point(self) -> tuple[int, str]:
        """Return the turn of the greatest swing towards the result, and any sentence on it."""
        sign = 1 if self.won else -1
        swing = max(self._swings(), key=lambda one: sign * (one.after - one.before), default=None)
        if self.won is None or swing is None or sign * (swing.after - swing.before) < LEAST_TURN:
            return 0, ""
        turn, cause = self._cause(swing, sign)
        seat, _cards, play, _leads = self.end.turns[turn]
        if not self._is_ally(seat) and turn < len(self.end.turns) - 1:
            # An opponent's play explains no rise, and their pass or ordinary card no fall.
            is_slight = play is PASS or (len(play.ranks) == 1 and play.ranks not in "2BR")
            if (play is not PASS) if self.won else is_slight:
                return 0, ""
        who = _("the landlord") if seat == self.end.landlord else _("a peasant")
        if self.won:
            pattern = _(
                "After your turn %(number)s %(cause)s, and your chance rose from %(before)s%% to "
                "%(after)s%%."
            )
        else:
            pattern = _(
                "After your turn %(number)s %(cause)s, and your chance fell from %(before)s%% to "
                "%(after)s%%."
            )
        return turn, pattern % {
            "number": own_number(swing.turns.start - 1),
            "cause": cause % {"play": short_name(play), "rival": who},
            "before": swing.before,
            "after": swing.after,
        }

    def _cause(self, swing: Swing, sign: int) -> tuple[int, str]:
        turns, chances = self.end.turns, [*self.story.chances, float(bool(self.won))]
        rivals = [turn for turn in swing.turns if not self._is_ally(turns[turn].seat)]
        partner = next((turn for turn in swing.turns if turn not in rivals), None)
        plays = [turn for turn in rivals if turns[turn].play is not PASS]
        if swing.turns.stop == len(turns):
            if self.won:
                return len(turns) - 1, _("your partner went out with the %(play)s")
            if self._rivals_bomb(swing.turns) is None:
                return len(turns) - 1, _("%(rival)s went out with the %(play)s")
        if sign < 0 and (bomb := self._rivals_bomb(swing.turns)) is not None:
            return bomb, _("%(rival)s had a %(play)s that you couldn't see")
        if partner is not None:
            moved = 100 * sign * (chances[partner + 1] - chances[partner])
            is_choice = len(list(each_turn(self.end))[partner][0].legal_plays()) > 1
            is_telling = turns[partner].play is not PASS and (sign > 0 or not plays)
            if (is_choice and moved >= LEAST_OF_A_PARTNER) or is_telling or not rivals:
                if turns[partner].play is PASS:
                    return partner, _("your partner chose to pass")
                return partner, _("your partner played the %(play)s")
        if plays:
            return plays[-1], _("%(rival)s turned out to hold the %(play)s")
        return rivals[-1], _("nobody beat it") if len(rivals) > 1 else _("%(rival)s passed")

    def _ending(self) -> str:
        """Return a sentence on when a lost game could last be won, if the solver found that out."""
        lost_from = self.story.lost_from
        if lost_from is None or (lost_from > self.start and not self.story.was_winnable):
            return ""
        if lost_from <= self.start:
            return _("As the cards really lay, only an opponent's slip could have won it.")
        last = self.reviews.get(lost_from - 1)
        if last is None or last.is_mistake:  # another's turn, or one that has its own verdict
            return ""
        return _(
            "With all hands open there was still a win at your turn %(number)s, but on what you "
            "could see, your choice was no clear mistake."
        ) % {"number": own_number(lost_from - 1)}

    def _leaving(self) -> str:
        if self.end.forfeit is None:
            return ""
        if self.end.landlord is None:
            return _("This game ended before a card was played.")
        if self.end.forfeit == self.seat:
            return _("You left before the end, which counts as a loss.")
        return _("Another player left, so the game wasn't played out.")


def _best(review: Review) -> int:
    return max(review.percent, review.advised_percent)
