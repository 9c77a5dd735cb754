"""Reads the name and portrait that someone joins a group with."""

import random
import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH, validate_name
from games.models import Player, Portrait


class NameField(forms.CharField):
    """Reads a name that other people will see."""

    default_validators = [validate_name]

    def __init__(self, **options: Any) -> None:
        options.setdefault("max_length", NAME_LENGTH)
        super().__init__(**options)

    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", super().to_python(value) or "")
        return " ".join(text.split())  # Chinese keyboards type a wide space


class ProfileForm(forms.Form):
    nickname = NameField(label=_("Your name"))
    portrait = forms.ChoiceField(label=_("Your portrait"), choices=Portrait, required=False)

    @classmethod
    def suggested(cls, user: User | None, taken_portraits: Collection[str] = ()) -> "ProfileForm":
        """Return the form filled in, so that joining needs no typing.

        Only a portrait of the user's own is ticked, and only if nobody in the group has it.
        Otherwise joining picks one, so that friends who arrive together don't get the same.
        """
        player = Player.of(user)
        if player.nickname:
            portrait = "" if player.portrait in taken_portraits else player.portrait
            return cls(initial={"nickname": player.nickname, "portrait": portrait})
        name = _("Player %(number)s") % {"number": random.randrange(100, 1000)}
        if user and not user.is_guest:
            name = user.username
        return cls(initial={"nickname": name})


def settle_profile(
    user: User, nickname: str, portrait: str, taken_portraits: Collection[str]
) -> str:
    """Remember what a user joins with, and return their portrait: a rare one if they chose none."""
    player, uses = Player.of(user), Counter(taken_portraits)
    usual = portrait or (player.portrait if player.nickname else "")
    shuffled = random.sample(Portrait.values, len(Portrait))
    portrait = portrait or min(shuffled, key=lambda one: (uses[one], one != usual))
    Player.remember(user, nickname=nickname, portrait=usual or portrait)
    return portrait


class IdForm(forms.Form):
    """Reads which member or request a button stands for."""

    id = forms.IntegerField(min_value=0, max_value=2**62)
