"""A daily deal at the table: the same answers for everyone, no aids, and no early look."""

from datetime import date

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.bots.bot import Level
from games.engine.view import View
from games.models import DailyTry, GameKind
from games.tables.seeds import ServerSeed
from games.tables.solo import ResumableTerms
from games.tables.terms import NextStep
from games.workers import Answer

from . import deals
from .picking import LANDLORDS


class DailyTerms(ResumableTerms, kind=GameKind.DAILY):
    has_aids = False
    allows_fallback = False

    @property
    def day(self) -> date:
        return date.fromisoformat(self.game.subject.split()[0])

    @property
    def number(self) -> int:
        return int(self.game.subject.split()[1])

    def title(self) -> str:
        is_late = timezone.localdate(self.game.started_at) > self.day
        return f"{_('Practice') if is_late else _('Daily five')} {self.number}/{len(LANDLORDS)}"

    def seed(self, ply: int) -> bytes:
        return deals.seed_of(self.game.subject, ply)

    async def ask_bot(self, view: View, level: Level, seed: bytes) -> Answer:
        return await deals.ask_master(view, seed)

    def invitation(self) -> str:
        return reverse("daily", args=[self.day])

    def embargo(self, user: User | None) -> RefusalError | None:
        """A try that is under way keeps it up past midnight."""
        tries = DailyTry.objects.filter(user=user, deal__day=self.day, deal__number=self.number)
        own = tries.select_related("seat").first()
        if own and own.seat.change is not None:
            return None
        if own is None and self.day < timezone.localdate():
            return None
        message = _("This is a daily deal. You can see its cards once you have played it.")
        return RefusalError(message, 403, link=(self.invitation(), _("Daily five")))

    def next_step(self, seed: ServerSeed) -> NextStep:
        label = _("Next deal") if self.number < len(LANDLORDS) else _("See the results")
        return NextStep("daily/next.html", reverse("play_daily", args=[self.day]), label=label)
