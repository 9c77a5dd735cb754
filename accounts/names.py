"""Says what may be in a name that someone chooses, and when two names are the same."""

import re
import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NAME_LENGTH = 20
# `regex` has newer Unicode tables than Python, and they cover the code points of future emoji.
_PICTOGRAPH = r"\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}]?"
_EMOJI = regex.compile(
    r"[0-9#*]\ufe0f\u20e3"  # a keycap
    r"|\U0001f3f4[\U000e0061-\U000e007a]+\U000e007f"  # a region's flag
    rf"|{_PICTOGRAPH}(?:\u200d{_PICTOGRAPH})*"
)
# The last three count as symbols, yet draw nothing.
_INVISIBLE = regex.compile(
    r"(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]"
)
# What the site calls deleted accounts, guests and its bots together, in either language.
_RESERVED = re.compile(r"已注销玩家|formerplayer|(游客|guest)\d+|电脑|bots")


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case or width."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def look_alike(name: str, other: str) -> bool:
    """Return whether two names differ only in case, width or how their emoji are encoded."""
    return name_key(_INVISIBLE.sub("", name)) == name_key(_INVISIBLE.sub("", other))


def validate_name(name: str) -> None:
    """Refuse a name that would mislead the other players who see it."""
    if _INVISIBLE.search(_EMOJI.sub("", name)):
        raise ValidationError(_("A name can't hold invisible characters."), code="invisible")
    if _RESERVED.fullmatch("".join(filter(str.isalnum, name_key(name)))):
        raise ValidationError(_("The site itself uses that name."), code="reserved")


def validate_username(name: str) -> None:
    validate_name(name)
    if not all(character.isalnum() or character in "_-.·@" for character in name):
        raise ValidationError(
            _("Use only letters, Chinese characters, digits and _ - . · @"), code="invalid"
        )
