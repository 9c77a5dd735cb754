"""The default game: one person against two bots, on a fresh shuffle, for their score."""

from django.db import transaction
from django.urls import reverse

from accounts.models import User
from games.engine import scoring
from games.engine.state import State
from games.models import BASES, Game, GameKind, Player, Seat, Tier
from games.tables.kinds import Kind, NextStep, Screen
from games.tables.leaving import Forfeiting
from games.tables.seeds import ServerSeed
from games.tables.starting import start_shuffled

from . import ledger


class TierScreen(Screen):
    def title(self, game: Game) -> str:
        return str(Tier(game.tier).label)

    def next_step(self, game: Game, seed: ServerSeed) -> NextStep:
        return NextStep("scores/next.html", reverse("again", args=[game.slug]), seed.sealed)


class CostlyForfeiting(Forfeiting):
    def cost(self, state: State, seat: int) -> int:
        return scoring.cost_of_leaving(state, seat)


SCORED = Kind(screen=TierScreen(), leaving=CostlyForfeiting(), is_scored=True)
UNSCORED = Kind(screen=TierScreen(), leaving=Forfeiting())  # once its guest has signed in


@transaction.atomic
def start_scored(
    user: User, server_seed: ServerSeed, client_seed: str, *, tier: str, **rules: object
) -> Game:
    """A new scored game, or the one that the user already has under way."""
    Player.locked(user.pk)
    if game := ledger.staked_game(user):
        return game
    game = Game(kind=GameKind.SCORED, tier=tier, base=BASES[tier], **rules)
    seat = Seat(index=0, user=user, is_staked=True)
    return start_shuffled(game, [seat], server_seed, [client_seed])
