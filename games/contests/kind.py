"""Defines the two kinds of game that contests are played as. Neither touches a score."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.engine.state import State
from games.models import Game, Seat
from games.tables.kinds import Access, Kind, Leaving, NextStep, Screen
from games.tables.shared_deals import SharedDealBots

from . import entering
from .contests import locked
from .models import ContestDeal, Entrant
from .tries import is_open_to


def _deal_of(game: Game) -> ContestDeal:
    assert game.shared_deal
    return game.shared_deal.in_contest


def _entrant_in(game: Game, user: User | None) -> Entrant | None:
    return user.entrants.filter(contest=_deal_of(game).contest_id).first() if user else None


class ContestScreen(Screen):
    has_aids = False
    extras = "contests/at_table.html"

    def kind_name(self, game: Game) -> str:
        return _("Contest")

    def title(self, game: Game) -> str:
        deal = _deal_of(game)
        return f"{_('Contest')} {deal.number}/{deal.contest.length}"

    def next_step(self, game: Game) -> NextStep:
        return NextStep(self.extras, _deal_of(game).contest.socket_address)

    def series(self, game: Game) -> QuerySet[Game]:
        return Game.objects.filter(shared_deal__in_contest__contest=_deal_of(game).contest_id)

    def way_back(self, game: Game, user: User) -> str:
        return _deal_of(game).get_absolute_url()


class ContestAccess(Access):
    is_sharing_a_choice = False  # the deal's page links to every game

    def may_review(self, game: Game, user: User | None, seat: Seat | None) -> bool:
        if refusal := self.embargo(game, user):  # it holds for the game's own players too
            raise refusal
        return super().may_review(game, user, seat) or _entrant_in(game, user) is not None

    def embargo(self, game: Game, user: User | None) -> RefusalError | None:
        return None if is_open_to(_deal_of(game), user) else closed(_deal_of(game), user)


def closed(deal: ContestDeal, user: User | None) -> RefusalError:
    """Return the refusal that says when a deal opens. Only an entrant gets the contest's link."""
    contest = deal.contest
    if contest.is_together:
        message = _("This contest deal opens when every table has finished it.")
    else:
        message = _("This contest deal opens once you have played it, or at the deadline.")
    is_entrant = user and user.entrants.filter(contest=contest).exists()
    link = (contest.get_absolute_url(), _("Back to the contest")) if is_entrant else None
    return RefusalError(message, 403, link)


class SittingOut(Leaving):
    def warning(self, state: State, seats: Sequence[Seat], seat: int | None) -> str:
        if state.turn is None:
            return ""
        return _(
            "Autopilot plays the rest of this round for you, and you miss the later rounds. "
            "You can come back on the contest's page."
        )

    def leave(self, game: Game, user: User, cost: int) -> None:
        if entrant := _entrant_in(game, user):
            entering.sit_out(entrant)


OWN_TIME = Kind(
    screen=ContestScreen(),
    bots=SharedDealBots(),
    access=ContestAccess(),
    lock=lambda game: locked(_deal_of(game).contest_id),
    related=("shared_deal__in_contest__contest",),
)
TOGETHER = replace(OWN_TIME, leaving=SittingOut(), multiplayer=True)
