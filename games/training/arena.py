"""Play two bots on duplicate deals: each deal is played twice, with the bots' places swapped."""

import json
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from games.bots.bot import Bot, as_move
from games.bots.protocol import write_position
from games.engine.cards import DECK, SEATS
from games.engine.dealing import Deal, Shuffle
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.moves import Bid
from games.engine.plays import Play
from games.engine.position import BidPosition, PlayPosition
from games.engine.rules import PLAIN, Rules
from games.engine.scoring import settle
from games.engine.state import State
from games.engine.view import View

from .entrants import EntrantError


@dataclass
class Match:
    """A match collects the first bot's results, with a value for each deal.

    Without `bidding`, games are played and scored as in the papers: a random landlord, no bids to
    read, and two points a game, doubled by each bomb. With it, whole games are scored in bases for
    a seat that one bot takes against two of the other. A `card_player` plays every hand.
    """

    bots: tuple[Bot, Bot]
    rules: Rules = PLAIN
    bidding: bool = False
    card_player: Bot | None = None
    wins: list[float] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    passed_out: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # for each of its choices

    def play_deal(self, seed: str) -> None:
        rng = Random(seed)
        deal = Deal.from_deck(rng.sample(DECK, len(DECK)), rng.randrange(3))
        if self.rules.clumped or self.rules.wild:
            deal = Shuffle(seed, ()).deal(self.rules)
        alone = rng.randrange(3) if self.bidding else deal.first
        scores = []
        for side, sign in ((0, 1), (1, -1)):
            sides = [side if seat == alone else 1 - side for seat in SEATS]
            state = self._play_out(deal, sides, Random(seed))
            score = 0
            if settlement := settle(state):
                score = settlement.scores[alone]
                if not self.bidding:
                    score //= settlement.multiplier >> settlement.bombs
            scores.append(sign * score)
        self.scores.append(statistics.mean(scores))
        self.wins.append(statistics.mean(0.5 if not score else score > 0 for score in scores))
        self.passed_out.append(scores.count(0) / 2)

    def _play_out(self, deal: Deal, sides: list[int], rng: Random) -> State:
        state = State.start(deal, self.rules)
        if not self.bidding:
            state = state.apply(deal.first, Bid(3))
        while (seat := state.turn) is not None:
            view = View.of(state, seat)
            position, bot = view.position, self.bots[sides[seat]]
            if isinstance(position, PlayPosition):
                bot = self.card_player or bot
            if not self.bidding and not isinstance(position, BidPosition):
                position = replace(position, auction=None)
            started = time.perf_counter()
            try:
                choice = bot.choose(position, rng)
                seconds = time.perf_counter() - started
                after = state.apply(seat, as_move(choice, view))
                if isinstance(choice, Play) and after.turns[-1].play != choice:
                    raise MalformedError(f"it does not hold {choice.spent}")
            except (IllegalMoveError, MalformedError) as error:
                request = json.dumps(write_position(position))
                raise EntrantError(f"a wrong answer ({error}) to {request}") from None
            if sides[seat] == 0 and len(state.legal_plays()) != 1:
                self.seconds.append(seconds)
            state = after
        return state

    def report(self) -> str:
        lines = [
            f"{len(self.wins)} duplicate deals, with 95% intervals",
            f"share of wins  {_interval(self.wins)}",
            f"mean score     {_interval(self.scores)}",
        ]
        if self.bidding:
            lines.append(f"passed out     {_interval(self.passed_out)}")
        # The first choice may include a program's start.
        times = sorted(1000 * seconds for seconds in self.seconds[1:])
        mean, p99 = statistics.mean(times), times[len(times) * 99 // 100]
        return "\n".join([*lines, f"a choice       {mean:.1f} ms on average, p99 {p99:.1f} ms"])


def _interval(values: Sequence[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.3f} ± {margin:.3f}"
