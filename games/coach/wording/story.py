"""Tells a game's story: the deal, the player's choices, what they couldn't know, and the ending."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.judging.rewinding import each_turn
from games.engine.plays import PASS
from games.engine.state import State
from games.tables.display.names import sentence, short_name

from ..models import Review, Story

GOOD_DEAL, POOR_DEAL = 60, 40
# In points of winning chance:
WORTH_A_WORD = 3
LEAST_TURN = 20
LEAST_OF_A_PARTNER = 15


class Swing(NamedTuple):
    """Records how the player's winning chance moved between two turns of their own."""

    turns: range
    before: int
    after: int


class Teller:
    def __init__(self, story: Story, end: State, seat: int, reviews: dict[int, Review]) -> None:
        """Prepare to tell a seat's game. `reviews` are those of its card play, by turn."""
        self.story, self.end, self.seat, self.reviews = story, end, seat, reviews
        winner = end.card_play.winner if end.card_play else None
        self.won = None if winner is None else self._is_ally(winner)

    def sentences(self) -> list[str]:
        if not self.end.turns:
            return [_("This game ended before a card was played.")]
        told = [self._deal(), self._own_choices(), self._turning_point(), self._ending()]
        return [sentence(text) for text in told if text]

    def _is_ally(self, seat: int) -> bool:
        return (seat == self.end.landlord) == (self.seat == self.end.landlord)

    def _deal(self) -> str:
        first = next((self.reviews[turn] for turn in range(3) if turn in self.reviews), None)
        chance = _best(first) if first else round(100 * self.story.chances[0])
        if chance >= GOOD_DEAL:
            pattern = _("You had a good deal, with a chance of about %(chance)s%% to win.")
        elif chance > POOR_DEAL:
            pattern = _("You had an even deal, with a chance of about %(chance)s%% to win.")
        else:
            pattern = _("You had a poor deal, with a chance of about %(chance)s%% to win.")
        return pattern % {"chance": chance}

    def _own_choices(self) -> str:
        costs = {turn + 1: one.cost for turn, one in self.reviews.items() if one.is_mistake}
        if costs:
            worst = max(costs, key=lambda number: costs[number])
            return ngettext(
                "Your mistake at move %(worst)s cost %(cost)s points of winning chance.",
                "Your %(count)s mistakes cost %(cost)s points of winning chance, and move "
                "%(worst)s the most.",
                len(costs),
            ) % {"count": len(costs), "cost": sum(costs.values()), "worst": worst}
        own = [points for turn, points in self.story.points if turn in self.reviews]
        gained = round(sum(own))
        if not own and self.story.points:
            return _("Autopilot made all your choices.")
        if not own:
            return _("You never had a choice of plays.")
        if gained >= WORTH_A_WORD:
            pattern = _("Your play had no clear mistake, and gained about %(points)s points.")
        elif gained <= -WORTH_A_WORD:
            pattern = _("Your play had no clear mistake, but small things cost %(points)s points.")
        else:
            return _("Your play had no clear mistake, and cost you next to nothing.")
        return pattern % {"points": abs(gained)}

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

    def _turning_point(self) -> str:
        """Return a sentence on the greatest swing towards the result, or "" if none was large."""
        sign = 1 if self.won else -1
        swing = max(self._swings(), key=lambda one: sign * (one.after - one.before), default=None)
        if swing is None or sign * (swing.after - swing.before) < LEAST_TURN:
            return ""
        turn, pattern = self._cause(swing, sign)
        seat, _cards, play, _leads = self.end.turns[turn]
        who = _("the landlord") if seat == self.end.landlord else _("a peasant")
        facts = {"number": turn + 1, "play": short_name(play), "rival": who}
        turned = _("%(cause)s, and your chance went from %(before)s%% to %(after)s%%.")
        return turned % {"cause": pattern % facts, "before": swing.before, "after": swing.after}

    def _cause(self, swing: Swing, sign: int) -> tuple[int, str]:
        turns, chances = self.end.turns, [*self.story.chances, float(bool(self.won))]
        rivals = [turn for turn in swing.turns if not self._is_ally(turns[turn].seat)]
        partner = next((turn for turn in swing.turns if turn not in rivals), None)
        plays = [turn for turn in rivals if turns[turn].play is not PASS]
        if sign < 0 and (bomb := self._rivals_bomb(swing.turns)) is not None:
            return bomb, _("At move %(number)s %(rival)s had a %(play)s that you couldn't see")
        if partner is not None:
            moved = 100 * sign * (chances[partner + 1] - chances[partner])
            is_choice = len(list(each_turn(self.end))[partner][0].legal_plays()) > 1
            is_telling = turns[partner].play is not PASS and (sign > 0 or not plays)
            if (is_choice and moved >= LEAST_OF_A_PARTNER) or is_telling or not rivals:
                if turns[partner].play is PASS:
                    return partner, _("At move %(number)s your partner chose to pass")
                return partner, _("At move %(number)s your partner played the %(play)s")
        if plays and sign > 0:
            return plays[-1], _("At move %(number)s %(rival)s played the %(play)s")
        if plays:
            return plays[-1], _("At move %(number)s %(rival)s turned out to hold the %(play)s")
        return rivals[-1], _("At move %(number)s %(rival)s passed")

    def _ending(self) -> str:
        if self.story.lost_from is None:
            return ""
        if self.story.lost_from == 0:
            return _("Even with all hands open, only an opponent's slip could have won it.")
        if self.story.was_winnable:
            pattern = _(
                "With all hands open it could be won until move %(number)s, "
                "and after that only by an opponent's slip."
            )
            return pattern % {"number": self.story.lost_from}
        pattern = _(
            "From move %(number)s at the latest, it was lost even with all hands open, "
            "unless an opponent slipped."
        )
        return pattern % {"number": self.story.lost_from + 1}


def _best(review: Review) -> int:
    return max(review.percent, review.advised_percent)
