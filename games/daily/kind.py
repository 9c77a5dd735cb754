"""A daily deal at the table: the same answers for everyone, no aids, and no early look."""

from datetime import date

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.engine.dealing import Deal
from games.engine.state import State
from games.engine.view import View
from games.models import Game
from games.tables.kinds import Access, Bots, Kind, NextStep, Screen
from games.tables.seeds import ServerSeed
from games.workers import Answer

from . import days, deals
from .models import DailyTry
from .picking import LANDLORDS
from .tries import PRACTICE, play_url


def _day(game: Game) -> date:
    return date.fromisoformat(game.subject.split()[0])


def _number(game: Game) -> int:
    return int(game.subject.split()[1])


def _is_practice(game: Game) -> bool:
    return game.subject.endswith(PRACTICE)


class DailyScreen(Screen):
    has_aids = False

    def kind_name(self, game: Game) -> str:
        return f"{_('Daily five')} · {_('Practice')}" if _is_practice(game) else _("Daily five")

    def title(self, game: Game) -> str:
        name = _("Practice") if _is_practice(game) else _("Daily five")
        return f"{name} {_number(game)}/{len(LANDLORDS)}"

    def next_step(self, game: Game, seed: ServerSeed) -> NextStep:
        """Offer the next deal. Without a label, the step is a link to the new day."""
        url = play_url(_day(game), as_practice=_is_practice(game))
        if _number(game) == len(LANDLORDS):
            return NextStep("daily/next.html", url, label=_("See the results"))
        if _day(game) < timezone.localdate() and not _is_practice(game):
            return NextStep("daily/next.html", reverse("daily"))
        return NextStep("daily/next.html", url, label=_("Next deal"))


class DailyBots(Bots):
    allows_fallback = False

    def seed(self, game: Game, state: State, ply: int) -> bytes:
        assert isinstance(state.deal, Deal)
        return deals.seed_of(state.deal, ply)

    async def choose(self, game: Game, view: View, level: Level, seed: bytes) -> Answer:
        return await deals.ask_master(_day(game), _number(game), view, seed)


class DailyAccess(Access):
    def invitation(self, game: Game) -> str:
        return reverse("daily", args=[_day(game)])

    def embargo(self, game: Game, user: User | None) -> RefusalError | None:
        """Keep the cards from anyone who can still play them, past midnight if they have begun."""
        tries = DailyTry.objects.filter(user=user, deal__day=_day(game), deal__number=_number(game))
        own = tries.select_related("seat").first()
        if own and own.seat.change is not None:
            return None
        if own is None and days.is_over(_day(game)):
            return None
        message = _("This is a daily deal. You can see its cards once you have played it.")
        return RefusalError(message, 403, link=(self.invitation(game), _("Daily five")))


DAILY = Kind(screen=DailyScreen(), bots=DailyBots(), access=DailyAccess())
