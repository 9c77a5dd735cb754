"""Keeps entrants right when a guest signs in, or a user is deleted or downloads their data."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sockets import user_group
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError
from games.models import Seat

from . import entering, tries
from .contests import locked, tell_pages
from .models import Contest, ContestTry, Entrant


def carry_over(guest: User, account: User, **event: object) -> list[str]:
    """Give the account a guest's entries, or refuse while both are seated in one contest."""
    told = []
    for guests in guest.entrants.order_by("contest"):
        contest = locked(guests.contest_id)
        accounts = contest.entrants.filter(user=account).first()
        if accounts and contest.is_over:  # a merge would change everyone's final points
            guest.entrants.filter(pk=guests.pk).update(user=None)
        elif accounts:
            _require_one_unseated(contest, guests, accounts)
            _merge(guests, into=accounts)
            announce_on_commit(user_group(account.pk))  # a page may be open at a dropped try
            told = [_("Where both of you played a contest's deal, the try begun first stands.")]
        entering.welcome(contest, account.pk)
    guest.entrants.update(user=account)
    return told


def _require_one_unseated(contest: Contest, *entrants: Entrant) -> None:
    if contest.is_in_round and all(_round_tries(contest, one).exists() for one in entrants):
        message = _("Both of you are seated in %(name)s. Try again when the round is over.")
        raise RefusalError(message % {"name": contest})


def _round_tries(contest: Contest, entrant: Entrant) -> QuerySet[ContestTry]:
    return entrant.tries.filter(deal__number__in=contest.round_deals)


def _merge(old: Entrant, into: Entrant) -> None:
    """Make two entrants one. Of two tries at a deal, the one that was begun first stands."""
    both = ContestTry.objects.filter(entrant__in=[old, into]).order_by("pk")
    tried = set()
    for one in both:
        if one.deal_id in tried:
            # The account must not get its record, which would show a deal still to be played.
            Seat.objects.filter(pk=one.seat_id).update(user=None, nickname="")
            one.delete()
        tried.add(one.deal_id)
    both.update(entrant=into)
    into.is_organiser |= old.is_organiser
    into.is_removed &= old.is_removed
    into.sits_out &= old.sits_out
    into.save()
    old.delete()
    if not into.is_removed:  # a removed entrant's unfinished hands had no user
        tries.give_hands_to_user(into)


def forget(user: User, **event: object) -> None:
    """Keep a deleted user's results under no name, and pass on the contests that they organise."""
    for entrant in user.entrants.order_by("contest"):
        contest = locked(entrant.contest_id)
        tries.unseat(entrant)
        Seat.objects.filter(contest_try__entrant=entrant).update(nickname="")
        entering.step_down(entrant)
        if not entrant.tries.exists():
            entrant.delete()
        tell_pages(contest.pk)
    user.entrants.update(nickname="")


def export(user: User, **event: object) -> dict[str, object]:
    """Return the user's entries, for the download of their data. Their games are in another."""
    entries = [
        {
            "contest": one.contest.name,
            "path": one.contest.get_absolute_url(),
            "nickname": one.nickname,
            "portrait": one.portrait,
            "joined": one.joined_at,
            "organiser": one.is_organiser,
            "removed": one.is_removed,
            "games": list(one.tries.order_by("deal").values_list("seat__game__slug", flat=True)),
        }
        for one in user.entrants.select_related("contest")
    ]
    return {"contests": entries}
