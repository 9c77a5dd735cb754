from datetime import timedelta
from typing import Any

from django import forms
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.rules import ALL_HOUSE_RULES
from games.groups.forms import NameField

from .models import DEALS_A_ROUND, MOST_DEALS, Contest, Form

LENGTHS = range(DEALS_A_ROUND, MOST_DEALS + 1, DEALS_A_ROUND)


class Hours(models.IntegerChoices):
    THREE = 3, _("3 hours")
    DAY = 24, _("1 day")
    THREE_DAYS = 72, _("3 days")
    WEEK = 168, _("7 days")


def _radio(label: Any, choices: Any, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=forms.RadioSelect
    )


class ContestForm(forms.ModelForm):  # type: ignore[type-arg]
    """Holds what an organiser must decide. All else has a default, in `OptionsForm`."""

    name = NameField(label=_("Name of the contest"))

    class Meta:
        model = Contest
        fields = ["name", "form"]
        widgets = {"form": forms.RadioSelect}


class OptionsForm(forms.ModelForm):  # type: ignore[type-arg]
    length = _radio(_("Deals"), [(one, one) for one in LENGTHS], initial=6)
    hours = _radio(_("Time allowed, if in your own time"), Hours, initial=Hours.DAY)
    field_order = ["length", "hours"]

    class Meta:
        model = Contest
        fields = ["length", "mode", *ALL_HOUSE_RULES]
        widgets = {"mode": forms.RadioSelect}

    def contest(self) -> Contest:
        """Return the unsaved contest, with its deadline if it has one."""
        contest: Contest = self.instance
        if contest.form == Form.OWN_TIME:
            contest.ends_at = timezone.now() + timedelta(hours=self.cleaned_data["hours"])
        return contest
