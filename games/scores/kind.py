"""The default game: one person against two bots, on a fresh shuffle, for their score."""

from django.db import transaction
from django.urls import reverse

from accounts.models import User
from games.engine import scoring
from games.engine.state import State
from games.models import BASES, Game, GameKind, Player, Seat, Tier
from games.tables.kinds import NextStep
from games.tables.leaving import SoloTerms
from games.tables.seeds import ServerSeed
from games.tables.starting import start_shuffled

from . import ledger


class UnscoredTerms(SoloTerms, kind=GameKind.UNSCORED):
    """A scored game becomes this when its guest signs in, or guests could feed an account."""

    def title(self) -> str:
        return str(Tier(self.game.tier).label)

    def next_step(self, seed: ServerSeed) -> NextStep:
        return NextStep("scores/next.html", reverse("again", args=[self.game.slug]), seed.sealed)


class ScoredTerms(UnscoredTerms, kind=GameKind.SCORED):
    is_scored = True

    def cost_of_leaving(self, state: State, seat: int) -> int:
        return scoring.cost_of_leaving(state, seat)

    def settle(self, state: State) -> None:
        seat = self.game.seats.get(bot="")
        if (settlement := scoring.settle(state)) and seat.user_id:
            ledger.enter(seat.user_id, self.game, seat.index, state, settlement)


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
