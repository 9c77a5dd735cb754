"""Keeps a match's totals as its deals end, and ranks them. The totals sum to zero."""

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter

from django.db.models import QuerySet
from django.dispatch import Signal
from django.forms import model_to_dict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Outcome, Seat
from games.tables.match_points import ranks

from .models import Match, Standing

Standings = dict[int | None, Standing]  # by place; the bots have None
MATCH_TOTALS = ["deals_played", "top_multiplier", "top_multiplier_deal"]

# Sent with `match` and `user` for someone who may not otherwise see a scoreboard. A receiver that
# returns True lets them.
scoreboard_visited = Signal()


def record_deal(game: Game, seats: Iterable[Seat]) -> None:
    """Add a finished deal to the stored totals of its match. The caller holds the room's lock."""
    if game.landlord is None:  # it was left during the bidding
        return
    match = Match.objects.get(games=game)
    standings = {standing.place_id: standing for standing in match.standings.all()}
    for standing in _add_deal(match, standings, game, seats):
        standing.save()
    match.save(update_fields=MATCH_TOTALS)


def _add_deal(
    match: Match, standings: Standings, game: Game, seats: Iterable[Seat]
) -> list[Standing]:
    """Add a deal to totals in memory, and return the standings that it changed."""
    match.deals_played += 1
    if (game.multiplier or 0) > match.top_multiplier:
        match.top_multiplier, match.top_multiplier_deal = game.multiplier or 0, match.deals_played
    changes = Counter[int | None]()
    for seat in seats:  # a bot that stands in has its friend's place
        changes[seat.place_id] += seat.change or 0
        standing = standings.setdefault(
            seat.place_id, Standing(match=match, place_id=seat.place_id)
        )
        standing.landlord_wins += seat.index == game.landlord and game.outcome == Outcome.LANDLORD
    for place_id, change in changes.items():
        standing = standings[place_id]
        standing.total += change
        standing.played += 1
        standing.wins += change > 0
        standing.biggest_win = max(standing.biggest_win, change)
    return [standings[place_id] for place_id in changes]


def counted_deals(match: Match) -> QuerySet[Game]:
    """Return the match's deals that count, in order: those that had a landlord and are over."""
    return match.games.filter(landlord__isnull=False).order_by("pk").prefetch_related("seats")


def differences() -> Iterator[str]:
    """Yield a line for each match whose stored totals are not the sum of its deals."""
    for match_id in Match.objects.values_list("pk", flat=True).iterator():
        # A deal may have ended while the match was read, so a difference is looked at again.
        if _difference(match_id) and (difference := _difference(match_id)):
            yield difference


def _difference(match_id: int) -> str:
    def totals(match: Match, standings: Iterable[Standing]) -> object:
        rows = {
            one.place_id: model_to_dict(one, exclude=["id", "match", "place"]) for one in standings
        }
        return model_to_dict(match, MATCH_TOTALS), rows

    match, summed = Match.objects.get(pk=match_id), Match()
    standings: Standings = {}
    for game in counted_deals(match):
        _add_deal(summed, standings, game, game.seats.all())
    stored, due = totals(match, match.standings.all()), totals(summed, standings.values())
    return "" if stored == due else f"match {match} has {stored}, and its deals give {due}"


def ranking(match: Match) -> list[tuple[int | None, Standing]]:
    """Return the standings, best first, each with its rank. The bots come last, with none."""
    standings = match.standings.select_related("place")
    people = sorted((one for one in standings if one.place), key=lambda one: -one.total)
    ranked = zip(ranks([one.total for one in people]), people, strict=True)
    return [*ranked, *((None, one) for one in standings if one.place is None)]


def highlights(match: Match, people: list[Standing]) -> list[tuple[str, str]]:
    """Return the match's notable facts, each as a title and a text."""
    if not people:
        return []
    facts = {"times": match.top_multiplier, "deal": match.top_multiplier_deal}
    found = [(_("Biggest multiplier"), _("×%(times)s in deal %(deal)s") % facts)]
    gain, names = _best(people, "biggest_win")
    if gain and names:
        found.append((_("Biggest win"), f"{names} {gain:+}"))
    wins, names = _best(people, "landlord_wins")
    if wins and names:
        deals = ngettext("%(names)s, %(wins)s deal", "%(names)s, %(wins)s deals", wins)
        found.append((_("Most wins as landlord"), deals % {"names": names, "wins": wins}))
    return found


def _best(people: list[Standing], field: str) -> tuple[int, str]:
    """Return the highest value of a field and the names of who has it, unless over two do."""
    best = max(map(attrgetter(field), people))
    names = [str(one) for one in people if getattr(one, field) == best]
    return best, " / ".join(names) if len(names) <= 2 else ""
