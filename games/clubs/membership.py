"""Makes clubs, lets people join and leave them, and carries out the owner's actions."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import look_alike
from accounts.sockets import user_group
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError
from games.contests import entering
from games.contests.models import Contest
from games.groups.forms import settle_profile
from games.groups.old_places import OldPlaces, choose_answerer, withdraw
from games.models import Player
from games.models.games import new_slug

from . import weeks
from .models import Club, ClubMember

MOST_MEMBERS, MOST_CLUBS_A_USER, MOST_REQUESTS = 200, 10, 20
GONE_AFTER = timedelta(days=7)  # without a visit: someone else then answers for old places


class NoClubError(RefusalError):
    def __init__(self) -> None:
        message = _(
            "This link leads to no club. It may have been replaced, or the club has closed."
        )
        super().__init__(message, 404, link=(reverse("clubs"), _("My clubs")))


def begin_change(club_id: int) -> Club:
    """Lock and return a club for a change, of which its pages hear when the transaction commits.

    A week that is over is stored first, so that no change can reach it.
    """
    if (club := Club.objects.select_for_update().filter(pk=club_id).first()) is None:
        raise NoClubError
    weeks.close_past_week(club)
    announce_on_commit(club.group)
    return club


@transaction.atomic
def make(user: User, name: str, nickname: str, portrait: str) -> Club:
    """Return a new club with the user as its owner. A second tap returns the same one."""
    Player.locked(user.pk)
    just_now = timezone.now() - timedelta(minutes=1)
    own = Club.objects.filter(members__user=user, members__is_owner=True)
    if club := own.filter(name=name, created_at__gt=just_now).first():
        return club
    club = Club.objects.create(name=name)
    join(club, user, nickname, portrait)
    return club


@transaction.atomic
def join(club: Club, user: User, nickname: str, portrait: str) -> None:
    club = begin_change(club.pk)
    members = list(club.members.all())
    if any(member.user_id == user.pk for member in members):
        return
    _require_welcome(club, user)
    if any(look_alike(member.nickname, nickname) for member in members):
        raise RefusalError(
            _("That name is taken in this club. If it is yours, ask for your old place.")
        )
    if len(members) >= MOST_MEMBERS:
        raise RefusalError(
            _("This club is full: it takes %(most)s people.") % {"most": MOST_MEMBERS}
        )
    portrait = settle_profile(user, nickname, portrait, [member.portrait for member in members])
    place = ClubMember(user=user, nickname=nickname, portrait=portrait, is_owner=not members)
    club.members.add(place, bulk=False)
    weeks.copy_scores(place, user)
    withdraw(club.group, user)


def _require_welcome(club: Club, user: User) -> None:
    if club.kept_out.contains(user):
        raise RefusalError(_("The owner has removed you from this club."), 403)
    if user.club_places.count() >= MOST_CLUBS_A_USER:
        message = _("You are in %(most)s clubs, which is the most. Leave one first.")
        raise RefusalError(
            message % {"most": MOST_CLUBS_A_USER}, link=(reverse("clubs"), _("My clubs"))
        )


@transaction.atomic
def leave(member: ClubMember) -> None:
    """Take a member out. The longest-standing succeeds an owner, and the last one closes it."""
    club = begin_change(member.club_id)
    _dismiss(member)
    if (first := club.members.first()) is None:
        club.delete()
    elif not club.members.filter(is_owner=True).exists():
        club.members.filter(pk=first.pk).update(is_owner=True)


def _dismiss(member: ClubMember) -> None:
    """Delete a place, and have its user's sockets check whether they may stay open.

    The club's contests are now closed to them, so none may wait for them to play or to organise.
    """
    contests = Contest.objects.unfinished().filter(pk__in=member.club.contests.values("contest"))
    for entrant in member.user.entrants.filter(contest__in=contests).order_by("contest"):
        entering.sit_out(entrant)
        entering.step_down(entrant)
    ClubMember.objects.filter(pk=member.pk).delete()
    announce_on_commit(user_group(member.user_id))


# The owner's actions


def _begin_as_owner(member: ClubMember) -> Club:
    club = begin_change(member.club_id)
    if not club.members.filter(pk=member.pk, user=member.user_id, is_owner=True).exists():
        raise RefusalError(_("Only the club's owner can do that."), 403)
    return club


@transaction.atomic
def rename(owner: ClubMember, name: str) -> None:
    Club.objects.filter(pk=_begin_as_owner(owner).pk).update(name=name)


@transaction.atomic
def remove(owner: ClubMember, member_id: int) -> None:
    """Take another member out, and keep them out for as long as the link stays the same."""
    club = _begin_as_owner(owner)
    if member := club.members.filter(pk=member_id, is_owner=False).first():
        club.kept_out.add(member.user)
        _dismiss(member)


@transaction.atomic
def replace_link(owner: ClubMember) -> None:
    club = _begin_as_owner(owner)
    club.kept_out.clear()
    Club.objects.filter(pk=club.pk).update(slug=new_slug())


@transaction.atomic
def hand_over(owner: ClubMember, member_id: int) -> None:
    club = _begin_as_owner(owner)
    if club.members.filter(pk=member_id, is_owner=False).update(is_owner=True):
        club.members.filter(pk=owner.pk).update(is_owner=False)


@transaction.atomic
def close(owner: ClubMember) -> None:
    """Delete a club. Its tables and contests go on by their own links."""
    _begin_as_owner(owner).delete()


# Old places


class ClubPlaces(OldPlaces[ClubMember]):
    lasts = timedelta(days=3)  # the owner may not look in every day

    def __init__(self, club: Club) -> None:
        super().__init__(club.group, club.members.all())

    def answerer(self, place: ClubMember) -> ClubMember | None:
        return choose_answerer(
            place,
            self.claimable.values(),
            runs_it=lambda one: one.is_owner,
            has_gone=lambda one: timezone.now() - one.seen_at > GONE_AFTER,
            knows_them=lambda one: one.joined_at <= place.seen_at,
        )

    def move(self, place: ClubMember, user: User) -> None:
        if place.club.members.filter(user=user).exists():  # by a merge, since asking
            return
        announce_on_commit(user_group(place.user_id))
        place.club.standings.filter(user=place.user_id).update(user=user)
        place.user, place.seen_at = user, timezone.now()
        place.save()
        weeks.copy_scores(place, user)
        if not Player.of(user).nickname:
            Player.remember(user, nickname=place.nickname, portrait=place.portrait)


@transaction.atomic
def ask_for_place(club: Club, user: User, nickname: str) -> None:
    club = begin_change(club.pk)
    if not club.members.filter(user=user).exists():
        _require_welcome(club, user)
        places = ClubPlaces(club)
        if sum(not request.is_refused for request in places.requests) >= MOST_REQUESTS:
            raise RefusalError(_("Too many requests await an answer. Please try again later."), 429)
        places.ask(user, nickname)


@transaction.atomic
def answer(member: ClubMember, request_id: int, *, agrees: bool) -> None:
    ClubPlaces(begin_change(member.club_id)).answer(member.user, request_id, agrees=agrees)


def carry_over(guest: User, account: User, **event: object) -> None:
    """Give the account a guest's places. Of two in one club the older stays, with all scores."""
    places = ClubMember.objects.filter(user__in=[guest, account])
    for club_id in sorted(set(places.values_list("club", flat=True))):
        club = begin_change(club_id)
        kept, *others = club.members.filter(user__in=[guest, account])
        for other in others:
            other.scores.exclude(deal__in=kept.scores.values("deal")).update(member=kept)
            kept.is_owner |= other.is_owner
            other.delete()
        kept.user = account
        kept.save()
        for user in (account, guest):
            weeks.copy_scores(kept, user)
    guest.week_standings.update(user=account)
    for club in Club.objects.filter(kept_out=guest).exclude(members__user=account):
        club.kept_out.add(account)


def forget(user: User, **event: object) -> None:
    """Take a deleted user out of their clubs, and their name off the weeks that are over."""
    for member in user.club_places.order_by("club"):
        leave(member)
    user.week_standings.update(nickname="")
