"""Defines a daily deal's table: the same answers for everyone, no aids, and no early look."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.models import Game
from games.tables.kinds import Access, Kind, NextStep, Screen
from games.tables.shared_deals import SharedDealBots, is_embargoed

from .models import DailyDeal
from .picking import LANDLORDS
from .tries import play_url


def _daily_deal(game: Game) -> DailyDeal:
    assert game.shared_deal
    return game.shared_deal.daily


def _is_practice(game: Game) -> bool:
    return game.started_at >= _daily_deal(game).shared.opens_at


class DailyScreen(Screen):
    has_aids = False

    def kind_name(self, game: Game) -> str:
        return f"{_('Daily five')} · {_('Practice')}" if _is_practice(game) else _("Daily five")

    def title(self, game: Game) -> str:
        name = _("Practice") if _is_practice(game) else _("Daily five")
        return f"{name} {_daily_deal(game).number}/{len(LANDLORDS)}"

    def next_step(self, game: Game) -> NextStep:
        """Offer the next deal. Without a label, the step is a link to the new day."""
        daily, is_practice = _daily_deal(game), _is_practice(game)
        url = play_url(daily.day, as_practice=is_practice)
        if daily.number == len(LANDLORDS):
            return NextStep("daily/next.html", url, label=_("See the results"))
        if daily.shared.opens_at <= timezone.now() and not is_practice:
            return NextStep("daily/next.html", reverse("daily"))
        return NextStep("daily/next.html", url, label=_("Next deal"))


class DailyAccess(Access):
    def invitation(self, game: Game) -> str:
        return reverse("daily", args=[_daily_deal(game).day])

    def embargo(self, game: Game, user: User | None) -> RefusalError | None:
        """Keep the cards from anyone who can still play them, past midnight if they have begun."""
        if not is_embargoed(_daily_deal(game).shared, user):
            return None
        message = _("This is a daily deal. You can see its cards once you have played it.")
        return RefusalError(message, 403, link=(self.invitation(game), _("Daily five")))


DAILY = Kind(
    screen=DailyScreen(),
    bots=SharedDealBots(),
    access=DailyAccess(),
    related=("shared_deal__daily",),
)
