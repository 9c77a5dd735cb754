"""Seats people and bots, and deals."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.bots.levels import bot_version
from games.engine.dealing import Deal, Shuffle
from games.engine.endgame import Endgame
from games.models import Game, Seat

from .log import deal_action
from .seeds import ServerSeed

ALREADY_UNDER_WAY = gettext_lazy("You already had a game under way. This is it, not a new one.")


def start_shuffled(
    game: Game, people: Iterable[Seat], server_seed: ServerSeed, client_seeds: list[str]
) -> Game:
    """Save a new game that is dealt from these seeds. A server's seed can be used only once."""
    game.server_seed, game.client_seeds = server_seed.value, client_seeds
    try:
        return start(game, people, Shuffle(server_seed.value, tuple(client_seeds)).deal(game.rules))
    except IntegrityError:
        if not Game.objects.filter(server_seed=server_seed.value).exists():
            raise
        raise RefusalError(
            _("This page's shuffle is already used. Open the lobby again for a new one."),
            link=(reverse("lobby"), _("Back to the lobby")),
        ) from None


@transaction.atomic
def start(game: Game, people: Iterable[Seat], deal: Deal | Endgame) -> Game:
    """Save a new game, with bots in the seats that people don't take."""
    game.save()
    bot = bot_version(Level(game.tier))
    seats = {index: Seat(index=index, bot=bot) for index in range(len(deal.hands))}
    seats |= {seat.index: seat for seat in people}
    for seat in seats.values():
        seat.game = game
    Seat.objects.bulk_create(seats.values())
    deal_action(game, 0, deal).save()
    return game
