"""Advances a contest that is played together: seats its rounds, deals, and opens finished deals."""

from collections import defaultdict
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine.cards import SEATS
from games.models import Outcome, SharedDeal

from . import tries
from .contests import contest_changed, tell_pages
from .models import DEALS_A_ROUND, NOT_YET, Contest, ContestTry, Entrant
from .seating import BOT, seat_round

SECONDS_BETWEEN_DEALS, SECONDS_BETWEEN_ROUNDS = 8, 30


class Progress(NamedTuple):
    """Says which deal a table has reached, and when it finished that."""

    number: int
    ended_at: datetime | None

    @property
    def finished(self) -> int:
        """Return the number of the last deal that the table has finished."""
        return self.number if self.ended_at else self.number - 1

    @property
    def next_deal_at(self) -> datetime | None:
        if self.ended_at is None or self.number % DEALS_A_ROUND == 0:
            return None
        return self.ended_at + _pause(SECONDS_BETWEEN_DEALS)


def progress_of_tables(contest: Contest) -> dict[int, Progress]:
    """Return how far each table of the latest round is, by the table's number."""
    rows = ContestTry.objects.filter(deal__contest=contest, deal__number__in=contest.round_deals)
    latest_last = rows.order_by("deal__number").values_list("table", "deal__number", "ended_at")
    return {table: Progress(number, ended_at) for table, number, ended_at in latest_last}


@transaction.atomic
def advance(contest_id: int) -> None:
    """Do whatever has fallen due in a contest, and store when something next will.

    It follows from what is stored, so any process may call it, at any time and more than once.
    """
    if (contest := Contest.objects.select_for_update().filter(pk=contest_id).first()) is None:
        return
    now, stage = timezone.now(), contest.stage
    contest.due_at = None
    if contest.is_in_round:
        progress = progress_of_tables(contest)
        contest.due_at = _deal_on(contest, progress, now)
        _open_finished_deals(contest, progress, now)
    if contest.next_round_at and contest.next_round_at > now:
        contest.due_at = contest.next_round_at
    elif contest.next_round_at:
        _seat_next_round(contest)
    contest.save()
    tell_pages(contest.pk)
    if contest.stage != stage:
        contest_changed.send(Contest, contest=contest)


def present_players(contest: Contest) -> list[Entrant]:
    playing = contest.entrants.filter(is_removed=False, sits_out=False)
    here = playing.filter(user__presence__isnull=False, user__presence__away_since=None)
    return list(here.select_related("user__presence"))


def _seat_next_round(contest: Contest) -> None:
    """Seat all who are present. If nobody is, the round starts when someone comes back."""
    if not (people := {one.pk: one for one in present_players(contest)}):
        return
    tables = seat_round(list(people), _earlier_tables(contest), Random(contest.pk + contest.round))
    contest.round, contest.next_round_at = contest.round + 1, None
    deals = list(contest.deals.filter(number__in=contest.round_deals).select_related("shared"))
    for deal in deals:
        tries.have_master_play(deal)
    for number, table in enumerate(tables, 1):
        seated = {seat: people[one] for seat, one in enumerate(table) if one != BOT}
        tries.start_game(deals[0], seated, number)


def _earlier_tables(contest: Contest) -> list[list[int]]:
    first_deals = range(1, contest.length, DEALS_A_ROUND)
    rows = ContestTry.objects.filter(deal__contest=contest, deal__number__in=first_deals)
    tables = defaultdict[int, list[int]](lambda: [BOT] * len(SEATS))
    for game_id, seat, entrant_id in rows.values_list("seat__game", "seat__index", "entrant"):
        tables[game_id][seat] = entrant_id
    return list(tables.values())


def _deal_on(contest: Contest, progress: dict[int, Progress], now: datetime) -> datetime | None:
    """Deal to each table whose pause is over, and return when the next of the others is due."""
    later = []
    for table, reached in progress.items():
        if (due_at := reached.next_deal_at) and due_at > now:
            later.append(due_at)
        elif due_at:
            last = ContestTry.objects.filter(
                deal__contest=contest, deal__number=reached.number, table=table
            ).select_related("seat", "entrant__user__presence")
            deal = contest.deals.select_related("shared").get(number=reached.number + 1)
            tries.start_game(deal, {one.seat.index: one.entrant for one in last}, table)
    return min(later, default=None)


def _open_finished_deals(contest: Contest, progress: dict[int, Progress], now: datetime) -> None:
    """Open the deals that every table has finished, and end the round if that is all of them."""
    finished = min(one.finished for one in progress.values())
    closed = SharedDeal.objects.filter(in_contest__contest=contest, opens_at=NOT_YET)
    done = closed.filter(in_contest__number__lte=finished)
    done.exclude(in_contest__master_game__outcome=Outcome.UNDER_WAY).update(opens_at=now)
    if closed.filter(in_contest__number__in=contest.round_deals).exists():
        return
    if contest.round == contest.rounds:
        contest.ends_at = now
    else:
        contest.next_round_at = now + _pause(SECONDS_BETWEEN_ROUNDS)


def _pause(seconds: int) -> timedelta:
    return timedelta(seconds=seconds * settings.PAUSE_SCALE)
