"""Draws a contest's panels for one entrant or visitor. What many see alike is drawn once."""

from collections.abc import Callable, Hashable
from math import ceil, inf
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ddzsite.common.panels import RedirectError
from games.groups.ranking import Row

from .models import Contest, Entrant
from .results import Standing, percent
from .status import ContestState, Status, status_of

MOST_PLACES_LISTED = 8  # of more, the one to ask for is typed


class Panels:
    """Draws the panels of a contest as it stood at one moment."""

    def __init__(self, contest: Contest | None) -> None:
        self.state = ContestState(contest) if contest else None  # it has been called off
        self._drawn: dict[Hashable, SafeString] = {}

    @classmethod
    def load(cls, contest_id: int) -> "Panels":
        return cls(Contest.objects.filter(pk=contest_id).first())

    def seconds_valid(self) -> float:
        return self.state.seconds_valid() if self.state else inf

    def needs_presence(self, user_id: int | None) -> bool:
        """Return whether it matters to the contest that a user is online."""
        state = self.state
        return bool(state and state.contest.ends_at is None and state.entrant_of(user_id))

    def draw(self, user_id: int | None, panel: str, subject: str = "") -> SafeString:
        """Return a panel's HTML. Its subject is the last game that its page knew of.

        Raise RedirectError if the user has since been dealt into another.
        """
        if (state := self.state) is None:
            if panel == "contest_notice":  # it lies over other pages
                return mark_safe("")
            raise RedirectError(reverse("contests"))
        entrant = state.entrant_of(user_id)
        game = state.game_awaiting(entrant)
        if panel in ("contest_status", "contest_next", "contest_notice") and game not in (
            "",
            subject,
        ):
            raise RedirectError(reverse("table", args=[game]))
        opened = state.open_to(entrant)
        match panel:
            case "contest_status":
                own = _own_standing(state, entrant)
                return self._render("status", status=status_of(state, entrant), own=own)
            case "contest_progress":
                return self._render("status", status=status_of(state, None))
            case "contest_next":
                return self._after_deal(state, entrant, subject)
            case "contest_notice":
                question = _about_old_places("question", state, user_id)
                return self._render("notice", game=game) + question
            case "contest_question":
                return _about_old_places("question", state, user_id)
            case "contest_ways_in" if entrant is None and not state.contest.is_over:
                return _about_old_places("ways_in", state, user_id)
            case "contest_standings":
                return self._render("standings", _standings, opened=opened)
            case "contest_deals":
                return self._render("deals", _deals, own=_own_points(state, entrant))
            case "contest_organising" if entrant and entrant.is_organiser:
                return self._render(
                    "organising", sits_out=entrant.sits_out, played=bool(state.hands)
                )
            case "contest_entrants" if entrant and entrant.is_organiser:
                return self._render("entrants", _removable)
            case "contest_organising" | "contest_entrants":
                return mark_safe("")
        raise RedirectError(state.contest.get_absolute_url())

    def _after_deal(self, state: ContestState, entrant: Entrant | None, game: str) -> SafeString:
        hand = next((one for one in state.hands_of(entrant) if one.game == game), None)
        is_open = hand is not None and hand.number in state.open_to(entrant)
        points = state.points(hand.number).get(hand) if hand and is_open else None
        return self._render(
            "after_deal",
            status=status_of(state, entrant),
            number=hand.number if hand and is_open else 0,
            points="" if points is None else percent(points),
            is_late=hand is not None and hand.score is None and state.contest.is_over,
        )

    def _render(
        self, template: str, more: Callable[..., dict[str, Any]] | None = None, **facts: Any
    ) -> SafeString:
        """Render a template from these facts, and from what `more` makes of them and the state."""
        assert self.state
        if (key := (template, get_language(), *facts.values())) not in self._drawn:
            context = {"contest": self.state.contest, **facts}
            context |= more(self.state, **facts) if more else {}
            context["seconds"] = _seconds_until(facts.get("status"))
            self._drawn[key] = mark_safe(render_to_string(f"contests/{template}.html", context))
        return self._drawn[key]


def _about_old_places(template: str, state: ContestState, user_id: int | None) -> SafeString:
    if template == "question" and not state.old_places.requests:
        return mark_safe("")
    context = state.old_places.context(user_id) | {"contest": state.contest}
    context["listed"] = len(state.old_places.vacated) <= MOST_PLACES_LISTED
    return mark_safe(render_to_string(f"contests/{template}.html", context))


def _seconds_until(status: Status | None) -> int:
    if status is None or status.until is None:
        return 0
    return max(ceil((status.until - timezone.now()).total_seconds()), 0)


def _own_standing(state: ContestState, entrant: Entrant | None) -> tuple[int, str] | None:
    if not (entrant and (opened := state.open_to(entrant))):
        return None
    own = (row for row in state.standings(opened) if row.entrant.pk == entrant.pk)
    return next(((row.rank, percent(row.points)) for row in own), None)


def _own_points(state: ContestState, entrant: Entrant | None) -> tuple[tuple[int, str], ...]:
    """Return the number of each deal that is open to an entrant, and their match points in it."""
    hands = {hand.number: hand for hand in state.hands_of(entrant)}
    found = []
    for number in sorted(state.open_to(entrant)):
        points = state.points(number).get(hands[number]) if number in hands else None
        found.append((number, "" if points is None else percent(points)))
    return tuple(found)


def _deals(state: ContestState, own: tuple[tuple[int, str], ...]) -> dict[str, Any]:
    points = dict(own)
    return {
        "deals": [(number, points.get(number)) for number in range(1, state.contest.length + 1)]
    }


def _standings(state: ContestState, opened: frozenset[int]) -> dict[str, Any]:
    rows = [
        Row(
            row.rank if opened else None,
            row.entrant.portrait,
            str(row.entrant),
            _note(state, row),
            percent(row.points) if opened else "",
        )
        for row in state.standings(opened)
    ]
    return {"rows": rows, "title": state.contest.name, "subtitle": _basis(state.contest, opened)}


def _basis(contest: Contest, opened: frozenset[int]) -> str:
    """Return a line that says which deals the standings count."""
    facts = {"counted": len(opened), "deals": contest.length}
    if len(opened) == contest.length:
        return _("Mean match points over all %(deals)s deals") % facts
    if opened:
        return _("Mean match points over %(counted)s of the %(deals)s deals") % facts
    if contest.is_together:
        return _("A deal counts here once every table has finished it.")
    return _("You see a deal's results once you have played it, or at the deadline.")


def _note(state: ContestState, row: Standing) -> str:
    contest, hand = state.contest, state.hand_in_round(row.entrant)
    if hand:
        return _("Table %(table)s") % {"table": hand.table}
    if contest.is_together and not contest.is_over:
        return _("Here") if row.entrant.pk in state.present else _("Away")
    return _("%(played)s/%(deals)s played") % {"played": row.played, "deals": contest.length}


def _removable(state: ContestState) -> dict[str, Any]:
    others = [one for one in state.entrants.values() if not (one.is_organiser or one.is_removed)]
    return {"others": others}
