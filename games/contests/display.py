"""Draws a contest's panels for one entrant or visitor. What many see alike is drawn once."""

from collections.abc import Callable, Hashable
from math import ceil, inf
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RedirectError
from games.groups.display import Row, SharedHtml

from .models import Contest, Entrant
from .results import Standing, percent
from .status import ContestState, Status, status_of

TEMPLATE = "contests/panels.html"
MOST_PLACES_LISTED = 8  # of more, the one to ask for is typed


class Panels:
    """Draws the panels of a contest as it stood at one moment."""

    def __init__(self, contest: Contest) -> None:
        self.state, self._shared = ContestState(contest), SharedHtml()

    def seconds_valid(self) -> float:
        return self.state.seconds_valid()

    def needs_presence(self, user_id: int | None) -> bool:
        """Return whether it matters to the contest that a user is online."""
        return self.state.contest.is_live and self.state.entrant_of(user_id) is not None

    def draw(self, user_id: int | None, panel: str, subject: str = "") -> SafeString:
        """Return a panel's HTML. Its subject is the last game that its page knew of.

        Raise RedirectError if the user has since been dealt into another.
        """
        state, name = self.state, panel.removeprefix("contest_")
        entrant = state.entrant_of(user_id)
        game, organises = state.game_awaiting(entrant), bool(entrant and entrant.is_organiser)
        if name in ("status", "next", "notice") and game and game != subject:
            raise RedirectError(reverse("table", args=[game]))
        match name:
            case "status":
                return self._status(status_of(state, entrant), own=_own_standing(state, entrant))
            case "progress":  # on the big screen, from which the organiser starts it
                runs_it = organises and state.contest.is_together
                return self._status(status_of(state, entrant if runs_it else None))
            case "next":
                return self._after_deal(entrant, subject)
            case "notice":
                return self._render(name, game=game) + self._old_places("question", user_id)
            case "question":
                return self._old_places(name, user_id)
            case "ways_in" if entrant is None and not state.contest.is_over:
                return self._old_places(name, user_id)
            case "standings":
                return self._render(name, _standings, opened=state.open_to(entrant))
            case "deals":
                return self._render(name, deals=_own_points(state, entrant))
            case "controls" if entrant:
                plays = not (entrant.sits_out or entrant.is_removed)
                return self._render(name, organises=organises, plays=plays)
            case "entrants":
                return self._render(name, _removable) if organises else mark_safe("")
        raise RedirectError(state.contest.get_absolute_url())

    def _after_deal(self, entrant: Entrant | None, game: str) -> SafeString:
        state = self.state
        hand = next((one for one in state.hands_of(entrant) if one.game == game), None)
        is_open = hand is not None and hand.number in state.open_to(entrant)
        points = state.points(hand.number).get(hand) if hand and is_open else None
        return self._status(
            status_of(state, entrant),
            is_after_deal=True,
            number=hand.number if hand and is_open else 0,
            points="" if points is None else percent(points),
            is_late=hand is not None and hand.score is None and state.contest.is_over,
        )

    def _status(self, status: Status, **facts: Hashable) -> SafeString:
        return self._render("status", None, status=status, seconds=_seconds_until(status), **facts)

    def _render(
        self, panel: str, more: Callable[..., dict[str, Any]] | None = None, **facts: Hashable
    ) -> SafeString:
        """Render a panel from these facts, and from what `more` makes of them and the state."""

        def context() -> dict[str, Any]:
            known = {"contest": self.state.contest, "panel": panel, **facts}
            return known | more(self.state, **facts) if more else known

        return self._shared.render(TEMPLATE, context, panel, *facts.items())

    def _old_places(self, panel: str, user_id: int | None) -> SafeString:
        places = self.state.old_places
        if panel == "question" and not places.requests:
            return mark_safe("")
        context = places.context(user_id) | {"contest": self.state.contest, "panel": panel}
        context["listed"] = len(places.claimable) <= MOST_PLACES_LISTED
        return mark_safe(render_to_string(TEMPLATE, context))


class CalledOff:
    """Stands in for the panels of a contest that has been deleted."""

    def seconds_valid(self) -> float:
        return inf

    def needs_presence(self, user_id: int | None) -> bool:
        return False

    def draw(self, user_id: int | None, panel: str, subject: str = "") -> str:
        if panel == "contest_notice":  # it lies over other pages, which stay
            return ""
        raise RedirectError(reverse("contests"))


def load_panels(contest_id: int) -> Panels | CalledOff:
    contest = Contest.objects.filter(pk=contest_id).first()
    return Panels(contest) if contest else CalledOff()


def _seconds_until(status: Status) -> int:
    if status.until is None:
        return 0
    return max(ceil((status.until - timezone.now()).total_seconds()), 0)


def _own_standing(state: ContestState, entrant: Entrant | None) -> tuple[int, str] | None:
    if not (entrant and (opened := state.open_to(entrant))):
        return None
    own = (row for row in state.standings(opened) if row.entrant.pk == entrant.pk)
    return next(((row.rank, percent(row.points)) for row in own), None)


def _own_points(state: ContestState, entrant: Entrant | None) -> tuple[str | None, ...]:
    """Return an entrant's match points in each deal, with None for one that is closed to them."""
    hands, opened = {hand.number: hand for hand in state.hands_of(entrant)}, state.open_to(entrant)

    def shown(number: int) -> str:
        points = state.points(number).get(hands[number]) if number in hands else None
        return "" if points is None else percent(points)

    numbers = range(1, state.contest.length + 1)
    return tuple(shown(number) if number in opened else None for number in numbers)


def _standings(state: ContestState, opened: frozenset[int]) -> dict[str, Any]:
    rows = [
        Row(
            row.rank if opened and (row.played or state.contest.is_over) else None,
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
    if contest.is_live:
        return _("Here") if row.entrant.pk in state.present else _("Away")
    return _("%(played)s/%(deals)s played") % {"played": row.played, "deals": contest.length}


def _removable(state: ContestState) -> dict[str, Any]:
    others = [one for one in state.entrants.values() if not (one.is_organiser or one.is_removed)]
    return {"others": others}
