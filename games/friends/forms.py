from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.rules import ALL_HOUSE_RULES
from games.models import Tier

from .chat import PHRASES
from .models import Clock, MatchLength, Room, Rotation

# What each preset chooses. The form's other fields are a matter of taste in either.
PRESETS = {
    "family": {
        "match_length": MatchLength.OPEN_ENDED,
        "rotation": Rotation.TURNS,
        "clock": Clock.OFF,
        "tier": Tier.REGULAR,
    },
    "match": {
        "match_length": MatchLength.SIX,
        "rotation": Rotation.STAY,
        "clock": Clock.SHORT,
        "tier": Tier.MASTER,
    },
}


class PresetForm(forms.Form):
    """Offers the presets. `static/friends/presets.js` fills `RoomForm` in from the one chosen."""

    preset = forms.ChoiceField(
        label=_("Kind of table"),
        choices={"family": _("Family game"), "match": _("Match play")},
        required=False,
        initial="family",
        widget=forms.RadioSelect,
    )


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Room
        fields = ["match_length", "rotation", "mode", *ALL_HOUSE_RULES, "clock", "tier", "pace"]
        widgets = dict.fromkeys(set(fields) - set(ALL_HOUSE_RULES), forms.RadioSelect)


class HostForm(forms.ModelForm):  # type: ignore[type-arg]
    """Holds the choices that the host can change once the table is open."""

    class Meta:
        model = Room
        fields = ["clock", "rotation"]
        widgets = dict.fromkeys(fields, forms.RadioSelect)


class PhraseForm(forms.Form):
    phrase = forms.ChoiceField(choices=PHRASES)
