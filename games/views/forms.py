import unicodedata
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH, validate_visible
from ddzsite.common.refusals import RefusalError
from games.models import BiddingMode, Room, Tier
from games.models.rooms import Clock
from games.tables.seeds import HEX_32


def posted(form_class: type[forms.BaseForm], request: HttpRequest) -> dict[str, Any]:
    """The values of a form that our own pages fill in, so that a fault needs no second chance."""
    form = form_class(request.POST)
    if not form.is_valid():
        field, problems = next(iter(form.errors.items()))
        raise RefusalError(f"{form[field].label}: {problems[0]}", status=400)
    return form.cleaned_data


class ChoicesForm(forms.Form):
    tier = forms.ChoiceField(choices=Tier)
    mode = forms.ChoiceField(choices=BiddingMode)


class SeedForm(forms.Form):
    ticket = forms.RegexField(HEX_32)
    seed = forms.RegexField(
        HEX_32, error_messages={"required": _("The table needs JavaScript to be switched on.")}
    )


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0)


class ClockForm(forms.Form):
    clock = forms.TypedChoiceField(choices=Clock, coerce=int)


class NicknameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Your name"), max_length=NAME_LENGTH, validators=[validate_visible]
        )

    def to_python(self, value: Any) -> str:
        # Keyboards add a variation selector to some emoji, and a wide space in Chinese.
        text = unicodedata.normalize("NFC", super().to_python(value) or "").replace("\ufe0f", "")
        return " ".join(text.split())


class NicknameForm(forms.Form):
    nickname = NicknameField()


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    nickname = NicknameField()
    field_order = ["nickname"]

    class Meta:
        model = Room
        fields = ["mode", "tier", "pace", "clock"]
        widgets = dict.fromkeys(fields, forms.RadioSelect)
