"""Lets people enter a contest, sit out and come back."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import look_alike
from ddzsite.common.refusals import RefusalError
from games.groups.forms import settle_profile
from games.groups.old_places import withdraw
from games.tables.presence import mark_present

from . import tries
from .contests import advance_soon, contest_group, locked, require_not_over, tell_pages
from .models import MOST_ENTRANTS, Contest, Entrant


@transaction.atomic
def enter(contest: Contest, user: User, nickname: str, portrait: str) -> None:
    """Add a user to a contest, unless they are in it already. They organise it if nobody does."""
    contest = locked(contest.pk)
    if own := contest.entrants.filter(user=user).first():
        require_not_removed(own)
        return
    require_not_over(contest)
    _require_space(contest)
    names = contest.entrants.filter(is_removed=False).values_list("nickname", flat=True)
    if any(look_alike(name, nickname) for name in names):
        raise RefusalError(
            _("That name is taken in this contest. If it is yours, ask for your old place.")
        )
    portrait = settle_profile(user, nickname, portrait, portraits_in(contest))
    is_first = not contest.entrants.filter(is_organiser=True).exists()
    contest.entrants.create(user=user, nickname=nickname, portrait=portrait, is_organiser=is_first)
    withdraw(contest_group(contest.pk), user)
    welcome(contest, user.pk)


@transaction.atomic
def sit_out(entrant: Entrant) -> None:
    """Have autopilot play the rest of an entrant's round, and seat them in no other."""
    contest = locked(entrant.contest_id)
    if contest.is_live:
        contest.entrants.filter(pk=entrant.pk).update(sits_out=True)
        tries.start_autopilot(tries.seats_in_play().filter(contest_try__entrant=entrant))
        tell_pages(contest.pk)


def step_down(entrant: Entrant) -> None:
    """Pass an organiser's role to whoever else entered first, if possible one who still plays."""
    entrants = Entrant.objects.filter(contest=entrant.contest_id)
    if entrants.filter(pk=entrant.pk, is_organiser=True).update(is_organiser=False):
        others = entrants.filter(is_removed=False, user__isnull=False).exclude(pk=entrant.pk)
        if successor := others.order_by("sits_out", "pk").first():
            entrants.filter(pk=successor.pk).update(is_organiser=True)
        tell_pages(entrant.contest_id)


@transaction.atomic
def come_back(entrant: Entrant) -> None:
    contest = locked(entrant.contest_id)
    if entrant.sits_out and entrant.user_id:
        if entrant.is_organiser and not entrant.tries.exists():
            _require_space(contest)
        contest.entrants.filter(pk=entrant.pk).update(sits_out=False)
        welcome(contest, entrant.user_id)


def portraits_in(contest: Contest) -> list[str]:
    return list(contest.entrants.values_list("portrait", flat=True))


def require_not_removed(entrant: Entrant) -> None:
    if entrant.is_removed:
        raise RefusalError(_("The organiser has removed you from this contest."), 403)


def _require_space(contest: Contest) -> None:
    only_organises = {"is_organiser": True, "sits_out": True, "tries": None}
    if contest.entrants.filter(is_removed=False).exclude(**only_organises).count() >= MOST_ENTRANTS:
        message = _("This contest is full: it takes %(number)s entrants.")
        raise RefusalError(message % {"number": MOST_ENTRANTS})


def welcome(contest: Contest, user_id: int) -> None:
    """Show that someone has come, and count them as present."""
    tell_pages(contest.pk)
    if contest.is_live:
        mark_present(user_id)
    if contest.next_round_at:  # the round may be waiting for someone to be here
        advance_soon(contest.pk)
