from django import forms

from .chat import PHRASES
from .models import Room


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Room
        fields = [
            "match_length",
            "rotation",
            "mode",
            "doubling",
            "clumped",
            "wild",
            "clock",
            "tier",
            "pace",
        ]
        widgets = dict.fromkeys(set(fields) - {"doubling", "clumped", "wild"}, forms.RadioSelect)


class HostForm(forms.ModelForm):  # type: ignore[type-arg]
    """Holds the choices that the host can change once the table is open."""

    class Meta:
        model = Room
        fields = ["clock", "rotation"]
        widgets = dict.fromkeys(fields, forms.RadioSelect)


class PhraseForm(forms.Form):
    phrase = forms.ChoiceField(choices=PHRASES)
