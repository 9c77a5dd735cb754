"""A daily deal at the table: the same answers for everyone, no aids, and no early look."""

from datetime import date

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.engine.dealing import Deal
from games.engine.view import View
from games.models import GameKind
from games.tables.kinds import NextStep
from games.tables.leaving import ResumableTerms
from games.tables.seeds import ServerSeed
from games.tables.table import Table
from games.workers import Answer

from . import days, deals
from .models import DailyTry
from .picking import LANDLORDS
from .tries import PRACTICE, play_url


class DailyTerms(ResumableTerms, kind=GameKind.DAILY):
    has_aids = False
    allows_fallback = False

    @property
    def day(self) -> date:
        return date.fromisoformat(self.game.subject.split()[0])

    @property
    def number(self) -> int:
        return int(self.game.subject.split()[1])

    @property
    def is_practice(self) -> bool:
        return self.game.subject.endswith(PRACTICE)

    def kind_name(self) -> str:
        return f"{_('Daily five')} · {_('Practice')}" if self.is_practice else _("Daily five")

    def title(self) -> str:
        name = _("Practice") if self.is_practice else _("Daily five")
        return f"{name} {self.number}/{len(LANDLORDS)}"

    def seed(self, table: Table) -> bytes:
        assert isinstance(table.state.deal, Deal)
        return deals.seed_of(table.state.deal, table.ply)

    async def ask_bot(self, view: View, level: Level, seed: bytes) -> Answer:
        return await deals.ask_master(self.day, self.number, view, seed)

    def invitation(self) -> str:
        return reverse("daily", args=[self.day])

    def embargo(self, user: User | None) -> RefusalError | None:
        """A try that is under way keeps it up past midnight."""
        tries = DailyTry.objects.filter(user=user, deal__day=self.day, deal__number=self.number)
        own = tries.select_related("seat").first()
        if own and own.seat.change is not None:
            return None
        if own is None and days.is_over(self.day):
            return None
        message = _("This is a daily deal. You can see its cards once you have played it.")
        return RefusalError(message, 403, link=(self.invitation(), _("Daily five")))

    def next_step(self, seed: ServerSeed) -> NextStep:
        """Offer the next deal. Without a label, the step is a link to the new day."""
        url = play_url(self.day, as_practice=self.is_practice)
        if self.number == len(LANDLORDS):
            return NextStep("daily/next.html", url, label=_("See the results"))
        if self.day < timezone.localdate() and not self.is_practice:
            return NextStep("daily/next.html", reverse("daily"))
        return NextStep("daily/next.html", url, label=_("Next deal"))
