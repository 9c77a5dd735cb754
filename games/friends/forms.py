import random
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH, validate_name
from games.models import Player, Portrait

from .chat import PHRASES
from .models import Room


class NicknameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", super().to_python(value) or "")
        return " ".join(text.split())  # Chinese keyboards type a wide space


class ProfileForm(forms.Form):
    nickname = NicknameField(
        label=_("Your name"), max_length=NAME_LENGTH, validators=[validate_name]
    )
    portrait = forms.ChoiceField(label=_("Your portrait"), choices=Portrait, required=False)

    @classmethod
    def suggested(cls, user: User | None, room: Room | None = None) -> "ProfileForm":
        """Return the form filled in, so that taking a seat needs no typing.

        Only a portrait of the user's own is ticked, and only if nobody in the room has it.
        Otherwise joining picks one, so that friends who arrive together don't get the same.
        """
        player = Player.of(user)
        if player.nickname:
            is_taken = room and room.members.filter(portrait=player.portrait).exists()
            portrait = "" if is_taken else player.portrait
            return cls(initial={"nickname": player.nickname, "portrait": portrait})
        name = _("Player %(number)s") % {"number": random.randrange(100, 1000)}
        if user and not user.is_guest:
            name = user.username
        return cls(initial={"nickname": name})


class RoomForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Room
        fields = [
            "match_length",
            "rotation",
            "mode",
            "doubling",
            "clumped",
            "clock",
            "tier",
            "pace",
        ]
        widgets = dict.fromkeys(set(fields) - {"doubling", "clumped"}, forms.RadioSelect)


class HostForm(forms.ModelForm):  # type: ignore[type-arg]
    """Holds the choices that the host can change once the table is open."""

    class Meta:
        model = Room
        fields = ["clock", "rotation"]
        widgets = dict.fromkeys(fields, forms.RadioSelect)


class PhraseForm(forms.Form):
    phrase = forms.ChoiceField(choices=PHRASES)


class IdForm(forms.Form):
    """Reads which member, place or request a button stands for."""

    id = forms.IntegerField(min_value=0, max_value=2**62)
