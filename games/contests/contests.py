"""Locks contests, and tells their pages, the scheduler and other features of a change."""

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError

from .models import Contest

SCHEDULER_GROUP = "contests.due"

# Sent with `contest` when it starts or ends, and just before it is deleted.
contest_changed = Signal()

# Sent with `contest` and `user`, who is None for a visitor, before any page or socket of the
# contest is served. A receiver may raise RefusalError to keep them out, or return the path by
# which people are to be invited to it.
contest_visited = Signal()


def locked(contest_id: int) -> Contest:
    """Lock and reread a contest. Every change to one starts so."""
    if contest := Contest.objects.select_for_update().filter(pk=contest_id).first():
        return contest
    raise RefusalError(_("This contest has been called off."), 404)


def require_not_over(contest: Contest) -> None:
    if contest.is_over:
        link = contest.get_absolute_url(), _("Standings")
        raise RefusalError(_("The contest is over."), link=link)


def contest_group(contest_id: int) -> str:
    return f"contest.{contest_id}"


def tell_pages(contest_id: int) -> None:
    announce_on_commit(contest_group(contest_id))


def advance_soon(contest_id: int) -> None:
    """Have the scheduler advance a contest that is played together. It then tells the pages."""
    Contest.objects.filter(pk=contest_id).update(due_at=timezone.now())
    announce_on_commit(SCHEDULER_GROUP)
