"""Defines the default game: one person against two bots, on a fresh shuffle, for their score."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from accounts.models import User
from games.engine import scoring
from games.engine.state import State
from games.models import BASES, Game, GameKind, Player, Seat, Tier
from games.tables.capacity import allow_new_game, capacity
from games.tables.kinds import Kind, NextStep, Screen
from games.tables.leaving import Forfeiting
from games.tables.seeds import ServerSeed
from games.tables.starting import start_shuffled
from games.tables.table import Table

from . import ledger


class TierScreen(Screen):
    def title(self, game: Game) -> str:
        return str(Tier(game.tier).label)

    def next_step(self, game: Game) -> NextStep:
        return NextStep("scores/next.html")


class CostlyForfeiting(Forfeiting):
    def cost(self, state: State, seat: int) -> int:
        return scoring.cost_of_leaving(state, seat)


@transaction.atomic
def start_scored(
    user: User, server_seed: ServerSeed, client_seed: str, *, tier: str, **rules: object
) -> Table:
    """Return a new scored game, or the one that the user already has under way."""
    user.player = Player.locked(user.pk)
    if game := ledger.staked_game(user):
        return Table.load(game.pk)
    game = Game(kind=GameKind.SCORED, tier=tier, base=BASES[tier], **rules)
    seat = Seat(index=0, user=user, is_staked=True)
    return start_shuffled(game, [seat], server_seed, [client_seed])


def start_if_allowed(user: User, server_seed: ServerSeed, client_seed: str, **rules: Any) -> Table:
    """Call `start_scored`, unless the server is full or the user starts too many games."""
    if not (capacity.is_full and ledger.staked_game(user)):
        allow_new_game(user.pk)
    return start_scored(user, server_seed, client_seed, **rules)


def play_again(last: Game, user: User, server_seed: ServerSeed, client_seed: str) -> Table:
    """Start a game like the last. The lobby's choices may be newer, and are left alone."""
    return start_if_allowed(
        user, server_seed, client_seed, tier=last.tier, mode=last.mode, **last.house_rules
    )


UNSCORED = Kind(screen=TierScreen(), leaving=Forfeiting())
SCORED = replace(UNSCORED, leaving=CostlyForfeiting(), is_scored=True)
