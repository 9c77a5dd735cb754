"""When a day of the daily five ends, also across a change of the site's time zone."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from .models import DailyDeal


def date_in(zone: str, moment: datetime | None = None) -> date:
    """Return the date in a time zone, now or at another moment."""
    return timezone.localdate(moment, ZoneInfo(zone))


def is_over(day: date) -> bool:
    """Return whether the day has ended, both here and in any zone in which it was begun."""
    zones = DailyDeal.objects.filter(day=day).values_list("time_zone", flat=True)
    return day < timezone.localdate() and all(day < date_in(zone) for zone in zones)
