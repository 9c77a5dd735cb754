from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Player

from .display.snapshot import SETTINGS
from .seeds import HEX_32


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
