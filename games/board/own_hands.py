"""Keeps the board from advising someone on a game that they are still playing here.

Only what their own seat knows is compared. To refuse any other hand would confirm a guess at it.
"""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.engine.cards import Ranks, ranks_of, without
from games.engine.position import PlayPosition, Position
from games.models import DEALING_VERBS, Action
from games.tables.kinds import KINDS
from games.tables.log import deal_of
from games.tables.table import Table


def refuse_own_position(user: User | None, position: Position) -> None:
    played = position.played_by(position.seat) if isinstance(position, PlayPosition) else ""
    refuse_own_hand(user, whole=position.hand + played, now=position.hand)


def refuse_own_hand(user: User | None, whole: Ranks, now: Ranks) -> None:
    """Refuse a hand, given before its first play and as it is now, that the user is playing."""
    if user is None:
        return
    seats = dict(user.seats.filter(change=None, game__kind__in=KINDS).values_list("game", "index"))
    deals = Action.objects.filter(game__in=seats, verb__in=DEALING_VERBS).order_by("ply")
    for game_id, action in {action.game_id: action for action in deals}.items():  # the last deal
        deal, seat = deal_of(action), seats[game_id]
        dealt = ranks_of(deal.hands[seat])
        # An endgame's few cards would be found in many a whole hand.
        is_own = bool(deal.bottom) and not without(dealt, whole)
        if not is_own and len(without(now, dealt)) <= len(deal.bottom):  # else, no need to replay
            is_own = now == ranks_of(Table.load(game_id).state.hands[seat])
        if is_own:
            link = reverse("table", args=[action.game.slug]), _("Back to the game")
            message = _("You hold this hand in a game that isn't over. Ask once it is.")
            raise RefusalError(message, link=link)
