"""Changes scores, as nothing else may: by an entry, made under a lock on the player."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.engine.scoring import Settlement
from games.engine.state import State
from games.models import STARTING_SCORE, Game, Player, Seat

from .models import LedgerEntry

# By whether the player was the landlord, and whether they won.
WIN_LOSS_FIELDS = {
    (True, True): "landlord_wins",
    (True, False): "landlord_losses",
    (False, True): "peasant_wins",
    (False, False): "peasant_losses",
}


def staked_game(user: User | None) -> Game | None:
    """Return the user's scored game under way, if there is one."""
    staked = Seat.objects.filter(user=user, is_staked=True)
    return Game.objects.filter(seats__in=staked).first() if user and staked.exists() else None


def enter(user: User, game: Game, seat: int, state: State, settlement: Settlement) -> None:
    """Book a scored game for a player. Call it in the transaction that ends the game."""
    user.player = player = Player.locked(user.pk)  # the result is drawn from this user
    change, as_landlord = settlement.scores[seat], seat == settlement.landlord
    field = WIN_LOSS_FIELDS[as_landlord, change > 0]
    setattr(player, field, getattr(player, field) + 1)
    player.score += change
    player.save(update_fields=["score", field])
    LedgerEntry.objects.create(
        user_id=user.pk,
        game_id=game.pk,
        season=player.season,
        change=change,
        balance=player.score,
        tier=game.tier,
        as_landlord=as_landlord,
        bombs=sum(turn.play.is_bomb for turn in state.turns if turn.seat == seat),
        spring=settlement.spring and change > 0,
        **game.house_rules,
    )


@transaction.atomic
def reset(user: User) -> None:
    player = Player.locked(user.pk)
    if game := staked_game(user):
        raise RefusalError(
            _("Finish or leave your game before you start over."),
            link=(game.get_absolute_url(), _("Back to the game")),
        )
    if not player.wins + player.losses:  # a second tap opens no second season
        return
    season, win_loss = player.season + 1, dict.fromkeys(WIN_LOSS_FIELDS.values(), 0)
    Player.objects.filter(user=user).update(season=season, score=STARTING_SCORE, **win_loss)
    LedgerEntry.objects.create(
        user=user, season=season, change=STARTING_SCORE - player.score, balance=STARTING_SCORE
    )
