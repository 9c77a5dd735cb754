"""Tells an entrant what happens next in a contest, and when."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from ddzsite.common.panels import seconds_until_next
from games.tables.presence import away_since

from .models import DEALS_A_ROUND, Contest, Entrant
from .results import Hand, Results
from .returning import ContestPlaces
from .rounds import progress_of_tables


class Status(NamedTuple):
    text: str
    until: datetime | None = None  # the text is followed by a countdown to this
    label: str = ""  # of a button
    url: str = ""
    posts: bool = False  # or else the button is a link


class ContestState(Results):
    """Holds all that a contest's panels show, so that drawing them makes no query."""

    def __init__(self, contest: Contest) -> None:
        self.loaded_at = timezone.now()
        self.tables = progress_of_tables(contest) if contest.is_in_round else {}
        super().__init__(contest)
        self.old_places = ContestPlaces(contest, self.entrants.values())

    def seconds_valid(self) -> float:
        """Return how long it is until the deadline passes, or a request for a place expires."""
        moments = filter(None, [self.contest.ends_at, *self.old_places.timed_changes()])
        return seconds_until_next(moments, self.loaded_at)

    @cached_property
    def organiser(self) -> Entrant | None:
        return next((one for one in self.entrants.values() if one.is_organiser), None)

    @cached_property
    def present(self) -> set[int]:
        """Return the ids of those who would be seated if a round began now."""
        playing = (one for one in self.players if one.user and not one.sits_out)
        return {one.pk for one in playing if not away_since(one.user)}

    def hand_in_round(self, entrant: Entrant | None) -> Hand | None:
        """Return an entrant's latest hand in the round that is being played."""
        latest = max(self.hands_of(entrant), key=lambda hand: hand.number, default=None)
        if latest and self.contest.is_in_round and latest.number in self.contest.round_deals:
            return latest
        return None

    def game_awaiting(self, entrant: Entrant | None) -> str:
        """Return the game in which others are waiting for an entrant, or "" if there is none."""
        hand = self.hand_in_round(entrant)
        return hand.game if hand and hand.score is None and entrant and not entrant.sits_out else ""


def status_of(state: ContestState, entrant: Entrant | None) -> Status:
    """Return what an entrant is to know and do now. A visitor learns how far the contest is."""
    contest = state.contest
    if entrant and entrant.is_removed:
        return Status(_("The organiser has removed you from this contest."))
    if contest.is_over:
        return Status(_("The contest is over."))
    if not contest.is_together:
        return _in_own_time(state, entrant)
    if entrant and entrant.sits_out and entrant in state.players:
        text = _("You have left, so you are seated in no further round.")
        return _posting(contest, text, _("I'm back"), "contest_come_back")
    if contest.stage == "coming" and not contest.next_round_at:
        return _before_start(state, entrant)
    if contest.next_round_at:
        return _between_rounds(state, contest.next_round_at)
    return _in_round(state, entrant)


def _in_own_time(state: ContestState, entrant: Entrant | None) -> Status:
    contest, finished = state.contest, state.finished_by(entrant)
    if entrant is None:
        return Status(_("Play the deals at any time before the deadline."))
    if not (left := set(range(1, contest.length + 1)) - finished):
        return Status(_("You have played every deal. The standings are final at the deadline."))
    facts = {"number": min(left), "done": len(finished), "deals": contest.length}
    label = pgettext("contest", "Play deal %(number)s")
    if any(hand.number == min(left) for hand in state.hands_of(entrant)):
        label = pgettext("contest", "Go on with deal %(number)s")
    text = _("You have played %(done)s of %(deals)s deals.") % facts
    return _posting(contest, text, label % facts, "contest_play")


def _before_start(state: ContestState, entrant: Entrant | None) -> Status:
    facts = {"here": len(state.present), "name": state.organiser or _("Former player")}
    if entrant and entrant.is_organiser:
        text = _("Players here: %(here)s. Send the link, and start when everyone has come.")
        return _posting(state.contest, text % facts, _("Start the contest"), "contest_start")
    text = _("Players here: %(here)s. It starts when %(name)s says so.") % facts
    if entrant:
        text += " " + _("Keep this page open, and you are taken to your table.")
    return Status(text)


def _between_rounds(state: ContestState, starts_at: datetime) -> Status:
    facts = {"round": state.contest.round + 1, "rounds": state.contest.rounds}
    if starts_at <= timezone.now() and not state.present:
        return Status(_("Round %(round)s starts as soon as a player is here.") % facts)
    return Status(_("Round %(round)s of %(rounds)s starts in") % facts, starts_at)


def _in_round(state: ContestState, entrant: Entrant | None) -> Status:
    contest, hand = state.contest, state.hand_in_round(entrant)
    playing = sum(one.finished < contest.round_deals[-1] for one in state.tables.values())
    facts = {"round": contest.round, "rounds": contest.rounds, "tables": max(playing, 1)}
    if hand and hand.score is None:
        text = _("Round %(round)s of %(rounds)s: you are at table %(table)s.")
        url = reverse("table", args=[hand.game])
        return Status(text % (facts | {"table": hand.table}), label=_("Go and play"), url=url)
    if hand and hand.number % DEALS_A_ROUND:
        reached = state.tables.get(hand.table)
        due_at = reached and reached.next_deal_at
        return Status(_("Your next deal starts in"), due_at or timezone.now())
    text = ngettext(
        "Round %(round)s of %(rounds)s: %(tables)s table is still playing.",
        "Round %(round)s of %(rounds)s: %(tables)s tables are still playing.",
        facts["tables"],
    )
    if contest.round == contest.rounds and entrant and not entrant.sits_out:
        text += " " + (_("Then the contest is over.") if hand else _("It is the last round."))
    elif entrant and not entrant.sits_out:
        text += " " + _("Stay here, and you are seated in the next round.")
    return Status(text % facts)


def _posting(contest: Contest, text: str, label: str, view: str) -> Status:
    return Status(text, label=label, url=reverse(view, args=[contest.slug]), posts=True)
