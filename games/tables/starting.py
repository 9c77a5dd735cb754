"""Seats people and bots, and deals."""

from collections.abc import Callable, Iterable

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.bots.levels import bot_version
from games.engine.dealing import Deal, Shuffle
from games.engine.endgame import Endgame
from games.engine.moves import Move
from games.engine.state import State
from games.models import Action, Actor, Game, Seat

from .log import append, deal_action, move_action
from .seeds import ServerSeed
from .table import Table

ALREADY_UNDER_WAY = gettext_lazy("You already had a game under way. This is it, not a new one.")
# By kind of game: starts one like a finished one, for its player, from the two sides' seeds.
PLAY_AGAIN: dict[str, Callable[[Game, User, ServerSeed, str], Table]] = {}


def start_shuffled(
    game: Game, people: Iterable[Seat], server_seed: ServerSeed, client_seeds: list[str]
) -> Table:
    """Save a new game that is dealt from these seeds. A server's seed can be used only once."""
    game.server_seed, game.client_seeds = server_seed.value, client_seeds
    try:
        return _save(game, people, Shuffle(game.server_seed, tuple(client_seeds)).deal(game.rules))
    except IntegrityError:
        if not Game.objects.filter(server_seed=server_seed.value).exists():
            raise
        raise RefusalError(
            _("This page's shuffle is already used. Open the lobby again for a new one."),
            link=(reverse("lobby"), _("Back to the lobby")),
        ) from None


def start(game: Game, people: Iterable[Seat], deal: Deal | Endgame) -> Game:
    """Save a new game, with bots in the seats that people don't take."""
    return _save(game, people, deal).game


def copy_moves(game: Game, moves: Iterable[tuple[int, Move]], actor: Actor) -> None:
    """Write moves from another game, each with its seat, after a new game's deal."""
    Action.objects.bulk_create(
        move_action(game, ply, seat, move, actor) for ply, (seat, move) in enumerate(moves, 1)
    )


@transaction.atomic
def _save(game: Game, people: Iterable[Seat], deal: Deal | Endgame) -> Table:
    game.save()
    bot = bot_version(Level(game.tier))
    seats = {index: Seat(index=index, bot=bot) for index in range(len(deal.hands))}
    seats |= {seat.index: seat for seat in people}
    for seat in seats.values():
        seat.game = game
    Seat.objects.bulk_create(seats.values())
    append(action := deal_action(game, 0, deal))
    return Table(game, tuple(seats.values()), State.start(deal, game.rules), 1, 0, action.at)
