"""Adds up a match. Every deal sums to zero, so the standings do too."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import Game, Outcome, Seat

from .models import Match


@dataclass
class Standing:
    place_id: int | None  # None for the bots, who share a row
    name: str
    portrait: str
    changes: list[int | None]  # for each deal, or None where they sat out
    landlord_wins: int = 0
    rank: int = 0

    @property
    def total(self) -> int:
        return sum(change or 0 for change in self.changes)

    @property
    def wins(self) -> int:
        return sum((change or 0) > 0 for change in self.changes)

    @property
    def played(self) -> int:
        return sum(change is not None for change in self.changes)


class Share(NamedTuple):
    name: str
    change: int
    is_landlord: bool


class Highlight(NamedTuple):
    title: str
    text: str


class Scoreboard:
    def __init__(self, match: Match) -> None:
        games = match.games.filter(landlord__isnull=False).order_by("pk")
        self.deals: list[Game] = list(games.prefetch_related("seats__place"))
        self._by_place: dict[int | None, Standing] = {}
        for number, deal in enumerate(self.deals):
            for seat in deal.seats.all():
                standing = self._standing_of(seat)
                standing.changes[number] = (standing.changes[number] or 0) + (seat.change or 0)
                is_landlord = seat.index == deal.landlord
                standing.landlord_wins += is_landlord and deal.outcome == Outcome.LANDLORD
        self.bots = self._by_place.get(None)
        people = [one for one in self._by_place.values() if one is not self.bots]
        self.ranking = sorted(people, key=lambda one: -one.total)
        for standing in people:
            standing.rank = 1 + sum(other.total > standing.total for other in people)

    @property
    def standings(self) -> list[Standing]:
        return [*self.ranking, self.bots] if self.bots else self.ranking

    def total_of(self, place_id: int) -> int:
        standing = self._by_place.get(place_id)
        return standing.total if standing else 0

    def deal_by_deal(self) -> Iterator[tuple[Game, list[Share]]]:
        for deal in self.deals:
            shares = [
                Share(self._standing_of(seat).name, seat.change or 0, seat.index == deal.landlord)
                for seat in deal.seats.all()
            ]
            yield deal, shares

    def highlights(self) -> list[Highlight]:
        if not self.ranking:
            return []
        wildest = max(self.deals, key=lambda deal: deal.multiplier or 0)
        facts = {"times": wildest.multiplier, "deal": self.deals.index(wildest) + 1}
        found = [Highlight(_("Biggest multiplier"), _("×%(times)s in deal %(deal)s") % facts)]
        gain, names = self._best(lambda one: max(change or 0 for change in one.changes))
        if gain > 0 and names:
            found.append(Highlight(_("Biggest win"), f"{names} {gain:+}"))
        wins, names = self._best(lambda one: one.landlord_wins)
        if wins and names:
            deals = ngettext("%(names)s, %(wins)s deal", "%(names)s, %(wins)s deals", wins)
            found.append(
                Highlight(_("Most wins as landlord"), deals % {"names": names, "wins": wins})
            )
        return found

    def _best(self, figure: Callable[[Standing], int]) -> tuple[int, str]:
        """Return the highest figure and the names of who has it, unless more than two do."""
        best = max(map(figure, self.ranking))
        names = [one.name for one in self.ranking if figure(one) == best]
        return best, " / ".join(names) if len(names) <= 2 else ""

    def _standing_of(self, seat: Seat) -> Standing:
        """Return the row that a seat counts for. A stand-in counts for the friend who left."""
        if seat.place_id not in self._by_place:
            if seat.place:
                name, portrait = seat.place.nickname or _("Former player"), seat.place.portrait
            else:
                name, portrait = pgettext("on a scoreboard", "Bots"), "panda"
            changes: list[int | None] = [None] * len(self.deals)
            self._by_place[seat.place_id] = Standing(seat.place_id, name, portrait, changes)
        return self._by_place[seat.place_id]
