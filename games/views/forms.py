from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ddzsite.common.refusals import RefusalError
from games.display.snapshot import SETTINGS
from games.models import Player
from games.tables.seeds import HEX_32


def posted(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """The values of a form that our own pages fill in, so that a fault needs no second chance."""
    return _cleaned(form_class(request.POST))


def changed(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """Only the fields that were sent: a page's other choices may be older than those saved."""
    form = form_class(request.POST)
    form.fields = {name: field for name, field in form.fields.items() if name in request.POST}
    return _cleaned(form)


def _cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        field, problems = next(iter(form.errors.items()))
        raise RefusalError(f"{form[field].label}: {problems[0]}", status=400)
    return form.cleaned_data


class ChoicesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["tier", "mode", "doubling", "clumped"]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = SETTINGS
        widgets = {"pace": forms.RadioSelect}


class SeedForm(forms.Form):
    ticket = forms.RegexField(HEX_32)
    seed = forms.RegexField(
        HEX_32, error_messages={"required": _("The table needs JavaScript to be switched on.")}
    )


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0)
