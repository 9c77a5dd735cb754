"""Make the arena's entrants: our levels, baselines, or any program that speaks the protocol."""

import json
import shlex
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random

from games.bots.bot import Bot, Level
from games.bots.hints import hints
from games.bots.levels import load_bot, load_master
from games.bots.master import Master
from games.bots.novice import Novice, high_card_count
from games.bots.protocol import write_position
from games.engine.bidding import Mode
from games.engine.doubling import DOUBLE, NO_DOUBLE
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.judging import parse_play
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position


class EntrantError(Exception):
    """An entrant can't be started, or has answered wrongly."""


class HighCards(Novice):
    """This bot bids by high cards alone, with the thresholds that fare best against our bidder."""

    FOR_POINTS = (2, 5, 8)
    TO_CALL, TO_ROB, TO_ROB_BACK = 8, 10, 11
    LAST_SEAT_BONUS = 3

    def bid(self, position: BidPosition) -> int:
        auction = position.auction
        count = high_card_count(position.hand) + self.LAST_SEAT_BONUS * (auction.bids == (0, 0))
        if auction.mode is Mode.POINTS:
            bid = sum(count >= needed for needed in self.FOR_POINTS)
            return bid if bid in auction.open_bids else 0
        if not any(auction.bids):
            return int(count >= self.TO_CALL)
        return int(count >= (self.TO_ROB_BACK if len(auction.bids) == 3 else self.TO_ROB))


class FirstHint(Novice):
    """This bot plays whatever 提示 offers first."""

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        return hints(position)[0]


class FewerFactors(Master):
    """This bot is `master`, with only some of the factors to choose from."""

    def __init__(self, *factors: int) -> None:
        super().__init__(load_master().network)
        self.factors = factors

    def double(self, position: DoublePosition) -> int:
        prospects = self.double_prospects(position)
        return max(self.factors, key=lambda factor: prospects[factor].score)


class RLCard(Novice):
    """This bot plays as RLCard's rule agent, the papers' usual baseline, and bids as `novice`."""

    def __init__(self) -> None:
        if not find_spec("rlcard"):
            raise EntrantError('this opponent needs RLCard: pip install ".[rlcard]"')
        import numpy as np
        from rlcard.models.doudizhu_rule_models import DouDizhuRuleAgentV1

        np.random.seed(0)  # it draws from NumPy's global generator
        self.agent = DouDizhuRuleAgentV1()

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        legal = {play.ranks or "pass": play for play in position.legal_plays()}
        trace = [
            ((position.landlord + turn) % 3, play.ranks or "pass")
            for turn, play in enumerate(position.plays)
        ]
        seen = {"self": position.seat, "landlord": position.landlord, "trace": trace}
        seen |= {"current_hand": position.hand, "actions": list(legal)}
        # Now and then it names cards that are no play.
        return legal.get(str(self.agent.step({"raw_obs": seen})), next(iter(legal.values())))


class Program(Bot):
    def __init__(self, command: str, stack: ExitStack) -> None:
        try:
            self.process = stack.enter_context(
                subprocess.Popen(
                    shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
                )
            )
        except (OSError, ValueError, IndexError) as error:
            raise EntrantError(f"{command!r} is no level, and can't be run: {error}") from None

    def bid(self, position: BidPosition) -> int:
        return self._ask(position).one("bid", int)

    def double(self, position: DoublePosition) -> int:
        return self._ask(position).one("double", int)

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        return parse_play(self._ask(position).one("play", str), position.wild)

    def _ask(self, position: Position) -> Fields:
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(json.dumps(write_position(position)).encode() + b"\n")
        except BrokenPipeError:
            raise MalformedError("the program has exited") from None
        return Fields.from_json(self.process.stdout.readline())


BASELINES: dict[str, Callable[[], Bot]] = {
    "rlcard": RLCard,
    "high-cards": HighCards,
    "hints": FirstHint,
    "never-double": partial(FewerFactors, NO_DOUBLE),
    "always-double": partial(FewerFactors, DOUBLE),
    "never-open": partial(FewerFactors, NO_DOUBLE, DOUBLE),
}


def entrant(name: str, stack: ExitStack) -> Bot:
    if name in list(Level):
        return load_bot(Level(name))
    if name in BASELINES:
        return BASELINES[name]()
    level, _, weights = name.partition(":")
    if level not in (Level.REGULAR, Level.MASTER):
        return Program(name, stack)
    try:
        return load_bot(Level(level), Path(weights).expanduser())
    except MalformedError as error:
        raise EntrantError(error) from None
