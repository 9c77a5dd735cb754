"""Loads a contest's results, and works out its match points and standings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from games.models import Seat, SharedDeal
from games.tables.match_points import match_points, ranks

from .models import Contest, ContestTry, Entrant


class Hand(NamedTuple):
    """One try at a deal: an entrant's, or with no entrant, that of `master`."""

    entrant_id: int | None
    number: int  # the deal's
    seat: int
    game: str
    score: int | None  # none unless it was finished in time
    table: int = 0


class Standing(NamedTuple):
    rank: int
    entrant: Entrant
    points: Fraction  # the mean, from 0 to 1
    played: int


class Results:
    """Holds a contest's entrants and scores, some of which a viewer may not see: ask `open_to`."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        # First, so that every score of a deal that counts as open is read.
        shared = SharedDeal.objects.filter(in_contest__contest=contest)
        opened = shared.filter(opens_at__lte=timezone.now())
        self._opened = frozenset(opened.values_list("in_contest__number", flat=True))
        tries = ContestTry.objects.filter(deal__contest=contest, entrant__is_removed=False)
        fields = "entrant", "deal__number", "seat__index", "seat__game__slug", "score", "table"
        self.hands = [Hand(*row) for row in tries.order_by("pk").values_list(*fields)]
        self.entrants = {one.pk: one for one in contest.entrants.select_related("user__presence")}
        self._by_user = {one.user_id: one for one in self.entrants.values() if one.user_id}
        self._by_entrant = _grouped(self.hands, "entrant_id")
        self._by_deal = _grouped(self.hands, "number")
        seats = Seat.objects.filter(game__in=contest.deals.values("master_game"))
        rows = seats.values_list(
            "game__shared_deal__in_contest__number", "index", "game__slug", "change"
        )
        self._masters = {row[:2]: Hand(None, *row) for row in rows}
        self._points: dict[int, dict[Hand, Fraction]] = {}
        self._standings: dict[frozenset[int], list[Standing]] = {}

    def entrant_of(self, user_id: int | None) -> Entrant | None:
        return self._by_user.get(user_id or 0)

    def hands_of(self, entrant: Entrant | None) -> list[Hand]:
        return self._by_entrant.get(entrant.pk, []) if entrant else []

    def finished_by(self, entrant: Entrant | None) -> frozenset[int]:
        return frozenset(hand.number for hand in self.hands_of(entrant) if hand.score is not None)

    def open_to(self, entrant: Entrant | None) -> frozenset[int]:
        """Return the numbers of the deals that an entrant, or else a visitor, may see."""
        return (
            self._opened if self.contest.is_together else self._opened | self.finished_by(entrant)
        )

    @cached_property
    def players(self) -> list[Entrant]:
        """Return the entrants who are ranked: all but the removed, and one who only organises."""
        return [
            one
            for one in self.entrants.values()
            if not one.is_removed
            and (self.hands_of(one) or not (one.is_organiser and one.sits_out))
        ]

    def points(self, number: int) -> dict[Hand, Fraction]:
        """Return the match points of the hands compared in a deal, with any of `master`'s."""
        if number not in self._points:
            finished = [hand for hand in self._by_deal.get(number, []) if hand.score is not None]
            found: dict[Hand, Fraction] = {}
            for hands in _grouped(finished, "seat").values():
                if len(hands) == 1:
                    hands.append(self._masters[number, hands[0].seat])
                scores = [hand.score for hand in hands if hand.score is not None]
                if len(scores) == len(hands):  # or else `master` is still playing
                    found.update(zip(hands, match_points(scores), strict=True))
            self._points[number] = found
        return self._points[number]

    def standings(self, numbers: frozenset[int]) -> list[Standing]:
        """Return the standings over these deals, the best first. An unfinished deal gives 0."""
        if numbers not in self._standings:
            totals = defaultdict[int | None, Fraction](Fraction)
            for number in numbers:
                for hand, points in self.points(number).items():
                    totals[hand.entrant_id] += points
            played = Counter(hand.entrant_id for hand in self.hands if hand.score is not None)
            players = self.players
            means = [totals[one.pk] / max(len(numbers), 1) for one in players]
            rows = map(Standing, ranks(means), players, means, (played[one.pk] for one in players))
            self._standings[numbers] = sorted(rows, key=lambda row: row.rank)
        return self._standings[numbers]


def _grouped(hands: Iterable[Hand], field: str) -> dict[int, list[Hand]]:
    groups = defaultdict(list)
    for hand in hands:
        groups[getattr(hand, field)].append(hand)
    return dict(groups)


def percent(points: Fraction) -> str:
    return f"{float(100 * points):.1f}".removesuffix(".0") + "%"
