"""Makes contests, and carries out what only their organisers may do."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.models import Player, SharedDeal
from games.tables.seeds import ServerSeed

from . import entering, rounds, tries
from .contests import advance_soon, contest_changed, locked, require_not_over, tell_pages
from .models import NOT_YET, Contest, ContestDeal, ContestTry, Entrant

MOST_UNFINISHED = 20  # contests that one person organises


@transaction.atomic
def make(contest: Contest, organiser: User, nickname: str, portrait: str) -> Contest:
    """Save a new contest with all its deals, each from a seed of its own, and return it."""
    Player.locked(organiser.pk)
    own = Contest.objects.filter(entrants__user=organiser, entrants__is_organiser=True)
    if own.unfinished().count() >= MOST_UNFINISHED:
        message = _("You already organise %(number)s contests that are not over. End one first.")
        raise RefusalError(message % {"number": MOST_UNFINISHED})
    contest.save()
    for number in range(1, contest.length + 1):
        deal = ContestDeal(contest=contest, number=number, server_seed=ServerSeed.new().value)
        deal.shared = SharedDeal.store(deal.shuffle.deal(contest.rules), contest.ends_at or NOT_YET)
        deal.save()
    entering.enter(contest, organiser, nickname, portrait)
    return contest


@transaction.atomic
def start(organiser: Entrant) -> None:
    """Have the first round seated. A second tap changes nothing."""
    contest = _locked_for(organiser)
    if contest.stage != "coming":
        return
    if not rounds.present_players(contest):
        raise RefusalError(_("Nobody is here to play yet."))
    contest.next_round_at = timezone.now()
    contest.save()
    advance_soon(contest.pk)


@transaction.atomic
def remove(organiser: Entrant, entrant_id: int) -> None:
    """Take an entrant out of the standings and the comparisons, and keep them out."""
    contest = _locked_for(organiser)
    if entrant := contest.entrants.filter(pk=entrant_id, is_organiser=False).first():
        entrant.is_removed = True
        entrant.save()
        tries.unseat(entrant)
        tell_pages(contest.pk)


@transaction.atomic
def end_early(organiser: Entrant) -> None:
    contest = _locked_for(organiser)
    require_not_over(contest)
    if contest.is_in_round:
        raise RefusalError(_("A round is being played. You can end the contest when it is over."))
    end(contest)


def end(contest: Contest) -> None:
    """End a locked contest on the deals played so far, or delete it if there are none."""
    tell_pages(contest.pk)
    if not ContestTry.objects.filter(deal__contest=contest).exists():
        contest_changed.send(Contest, contest=contest)
        _delete_deals(contest, after=0)
        contest.delete()
        return
    if contest.is_together:
        contest.length = contest.round_deals[-1]
        _delete_deals(contest, after=contest.length)
    contest.ends_at, contest.next_round_at, contest.due_at = timezone.now(), None, None
    contest.save()
    shared = SharedDeal.objects.filter(in_contest__contest=contest)
    shared.filter(opens_at__gt=contest.ends_at).update(opens_at=contest.ends_at)
    contest_changed.send(Contest, contest=contest)


def _delete_deals(contest: Contest, after: int) -> None:
    deals = contest.deals.filter(number__gt=after)
    shared = list(deals.values_list("shared", flat=True))
    deals.delete()
    SharedDeal.objects.filter(pk__in=shared).delete()


def _locked_for(organiser: Entrant) -> Contest:
    contest = locked(organiser.contest_id)
    if not contest.entrants.filter(pk=organiser.pk, is_organiser=True).exists():
        raise RefusalError(_("Only the organiser can do that."), 403)
    return contest
