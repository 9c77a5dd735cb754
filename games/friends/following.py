"""Lets a player show their hand to a spectator (看我的牌), who then sees no other in that deal."""

from django.db import transaction
from django.db.models import F, Prefetch, Q
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.models import Game

from . import chat
from .models import Member, Room, SeenHand
from .rooms import game_under_way, locked, tell_pages

# Gives a game its `shown_hands`: those of its seen hands that are still being shown.
SHOWN_HANDS = Prefetch(
    "seen_hands",
    SeenHand.objects.filter(user__member__follows__user=F("seat__user")).select_related("seat"),
    "shown_hands",
)


class Hands:
    """Knows who holds each hand of the deal under way, if there is one, and who has seen it."""

    def __init__(self, game: Game | None) -> None:
        self.game = game
        self._seats = list(game.seats.order_by("index")) if game else []
        self._seen = list(game.seen_hands.all()) if game else []
        self.held = {seat.user_id: seat for seat in self._seats if seat.is_person}

    def may_show(self, player: Member, spectator: Member) -> bool:
        """Return whether one member may show another their hand. It makes no query."""
        if self.game is None:
            return player.is_seated and not spectator.is_seated
        if player.user_id not in self.held or player == spectator:
            return False
        return self._known_to(spectator) <= {self.held[player.user_id].pk}

    def record(self, player: Member, spectator: Member) -> None:
        if self.game and not self._known_to(spectator):
            self.game.seen_hands.create(seat=self.held[player.user_id], user_id=spectator.user_id)

    def _known_to(self, member: Member) -> set[int]:
        """Return the seats whose cards a member has been shown, or was dealt."""
        dealt = {
            seat.pk
            for seat in self._seats
            if member.user_id == seat.user_id or member.place_id == seat.place_id
        }
        return dealt | {one.seat_id for one in self._seen if one.user_id == member.user_id}


@transaction.atomic
def show_hand(member: Member, other_id: int) -> None:
    """Show a member's hand to another, in this deal and the next ones, until either ends it."""
    room = locked(member.room)
    members, hands = room.members.in_bulk([member.pk, other_id]), Hands(game_under_way(room))
    player, spectator = members.get(member.pk), members.get(other_id)
    if player is None or spectator is None or spectator.follows_id == player.pk:
        return
    if not hands.may_show(player, spectator):
        raise RefusalError(_("You can show your hand only to a watcher who has seen no other."))
    room.members.filter(pk=spectator.pk).update(follows=player)
    hands.record(player, spectator)
    chat.report(player, "shows", other=spectator.nickname)
    tell_pages(room.pk)


@transaction.atomic
def stop_showing(member: Member, spectator_id: int) -> None:
    """End a spectator's following, for the member whom they follow or for themselves."""
    room = locked(member.room)
    room.members.filter(Q(pk=member.pk) | Q(follows=member), pk=spectator_id).update(follows=None)
    tell_pages(room.pk)


def carry_into(room: Room, game: Game) -> None:
    """Go on showing hands in a new deal, wherever one still plays and the other still watches."""
    if spectators := list(room.members.exclude(follows=None).select_related("follows")):
        hands = Hands(game)
        for spectator in spectators:
            if spectator.follows and hands.may_show(spectator.follows, spectator):
                hands.record(spectator.follows, spectator)
            else:
                room.members.filter(pk=spectator.pk).update(follows=None)
