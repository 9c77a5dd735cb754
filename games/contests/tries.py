"""Starts the games of a contest's deals, and keeps each entrant's one try at each."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.sockets import user_group
from ddzsite.common.broadcast import announce_on_commit
from games.engine.cards import SEATS
from games.models import Game, GameKind, Pace, Seat, Tier
from games.tables.presence import away_since
from games.tables.starting import start
from games.tables.table import Table

from .contests import advance_soon, locked, require_not_over, tell_pages
from .models import ContestDeal, ContestTry, Entrant

TURN_SECONDS = 30


def is_open_to(deal: ContestDeal, user: User | None) -> bool:
    """Return whether a user may see a deal's cards, scores and seed."""
    if deal.shared.opens_at <= timezone.now():
        return True
    finished = deal.tries.filter(entrant__user=user, score__isnull=False)
    return user is not None and not deal.contest.is_together and finished.exists()


@transaction.atomic
def play_next(entrant: Entrant) -> Game | None:
    """Return the entrant's game of the first deal that they have not finished, if there is one."""
    contest = locked(entrant.contest_id)
    require_not_over(contest)
    finished = entrant.tries.filter(ended_at__isnull=False).values("deal")
    if (deal := contest.deals.exclude(pk__in=finished).first()) is None:
        return None
    if begun := entrant.tries.filter(deal=deal).first():
        return begun.seat.game
    have_master_play(deal)
    tell_pages(contest.pk)
    return start_game(deal, {(deal.number - 1) % len(SEATS): entrant})


def start_game(deal: ContestDeal, entrants: Mapping[int, Entrant], table: int = 0) -> Game:
    """Start a deal for these entrants, by seat, with `master` in the other seats."""
    game = _new_game(deal)
    if deal.contest.is_together:
        game.kind, game.pace, game.clock = GameKind.TOGETHER, Pace.QUICK, TURN_SECONDS
    seats = [_seat(index, one, deal) for index, one in entrants.items()]
    start(game, seats, deal.shared.deal)
    ContestTry.objects.bulk_create(
        ContestTry(deal=deal, entrant=entrants[seat.index], seat=seat, table=table)
        for seat in seats
    )
    return game


def have_master_play(deal: ContestDeal) -> None:
    """Start the game that a person is compared with if nobody else holds their cards.

    Its kind goes on with no client, and its lease has lapsed, so a process takes it up at once.
    """
    if deal.master_game_id is None:
        game = _new_game(deal)
        game.kind, game.pace = GameKind.TOGETHER, Pace.INSTANT
        game.held_at -= timedelta(days=1)
        deal.master_game = start(game, [], deal.shared.deal)
        deal.save(update_fields=["master_game"])


def _new_game(deal: ContestDeal) -> Game:
    contest = deal.contest
    return Game(
        kind=GameKind.CONTEST,
        shared_deal=deal.shared,
        is_shared=True,  # the deal's page links to it, once the embargo is over
        tier=Tier.MASTER,
        mode=contest.mode,
        base=contest.rules.base,
        **contest.house_rules,
    )


def _seat(index: int, entrant: Entrant, deal: ContestDeal) -> Seat:
    user = None if entrant.is_removed else entrant.user
    has_gone = user is None or entrant.sits_out or away_since(user) is not None
    seat = Seat(index=index, user=user, nickname=entrant.nickname, portrait=entrant.portrait)
    seat.autopilot = seat.timed_out = has_gone and deal.contest.is_together
    return seat


def record_end(game: Game, seats: Sequence[Seat], **event: object) -> None:
    """Store the scores of a game that has ended, unless the deadline has passed."""
    contest = locked(ContestDeal.objects.get(shared=game.shared_deal_id).contest_id)
    now = timezone.now()
    is_late = contest.ends_at is not None and contest.ends_at < now
    for seat in seats:
        if seat.is_person:
            score = None if is_late else seat.change
            ContestTry.objects.filter(seat=seat).update(ended_at=now, score=score)
    if contest.is_together:
        advance_soon(contest.pk)
    else:
        tell_pages(contest.pk)


def seats_in_play() -> QuerySet[Seat]:
    """Return the entrants' seats in the games that are being played together."""
    return Seat.objects.filter(game__kind=GameKind.TOGETHER, change=None, bot="")


def start_autopilot(seats: QuerySet[Seat]) -> None:
    """Have autopilot play these seats, as the turn clock would, until their players are back."""
    games = set(seats.values_list("game", flat=True))
    seats.update(autopilot=True, timed_out=True)
    for game_id in games:
        announce_on_commit(Table.group_of(game_id))


def unseat(entrant: Entrant) -> None:
    """Take an entrant's unfinished hands from their user, without anyone forfeiting.

    Where others wait, autopilot plays on. Any other game is simply never finished.
    """
    start_autopilot(seats_in_play().filter(contest_try__entrant=entrant))
    Seat.objects.filter(contest_try__entrant=entrant, change=None).update(user=None)
    if entrant.user_id:
        announce_on_commit(user_group(entrant.user_id))


def give_hands_to_user(entrant: Entrant) -> None:
    """Give an entrant's unfinished hands to whoever is now that entrant."""
    Seat.objects.filter(contest_try__entrant=entrant, change=None).update(user=entrant.user)
