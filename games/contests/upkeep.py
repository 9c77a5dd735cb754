"""Checks contests against their games for `audit`, and tidies away those that are long dead."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Action
from games.tables.log import deal_of

from . import organising
from .models import Contest, ContestDeal, ContestTry

UNPLAYED_FOR = timedelta(days=30)  # then a contest in which nobody has played is deleted
DESERTED_FOR = timedelta(days=1)  # then one whose next round nobody has come to is ended


def tidy(**event: object) -> str:
    """End deserted contests and delete unplayed ones. Results are kept, as games are."""
    now = timezone.now()
    played = ContestTry.objects.values("deal__contest")
    is_unplayed = Q(created_at__lt=now - UNPLAYED_FOR) & ~Q(pk__in=played)
    dead = Contest.objects.filter(is_unplayed | Q(next_round_at__lt=now - DESERTED_FOR))
    contest_ids = list(dead.values_list("pk", flat=True))
    for contest_id in contest_ids:
        with transaction.atomic():
            if contest := dead.select_for_update().filter(pk=contest_id).first():
                organising.end(contest)
    return f"closed {len(contest_ids)} contests"


def differences(**event: object) -> Iterator[str]:
    """Yield a line for each deal or score of a contest that its seed or its games don't give."""
    for deal in ContestDeal.objects.select_related("contest", "shared").iterator():
        for problem in _check(deal):
            yield f"contest {deal.contest.slug}, deal {deal.number}: {problem}"


def _check(deal: ContestDeal) -> Iterator[str]:
    cards, ends_at = deal.shuffle.deal(deal.contest.rules), deal.contest.ends_at
    if cards != deal.shared.deal:
        yield "its seed gives other cards"
    dealt = Action.objects.filter(game__shared_deal=deal.shared, ply=0).select_related("game")
    yield from (f"game {one.game} has other cards" for one in dealt if deal_of(one) != cards)
    for one in deal.tries.select_related("seat"):
        is_late = one.ended_at and ends_at and one.ended_at > ends_at
        if one.score != (due := None if is_late else one.seat.change):
            yield f"entrant {one.entrant_id} has {one.score}, and their game gives {due}"
