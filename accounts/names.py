"""Names that people choose: what may be in one, and when two are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NAME_LENGTH = 20
# Unicode files these among letters, marks and symbols, yet they draw nothing.
_BLANKS = frozenset(
    map(
        chr,
        [
            *(0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x2800, 0x3164, 0xFFA0, 0xFFFC, 0x1D159),
            *range(0x180B, 0x1810),
            *range(0xFE00, 0xFE10),
            *range(0xE0100, 0xE01F0),
        ],
    )
)
# What the site calls deleted accounts, guests and its bots together, in either language.
_RESERVED = re.compile(r"已注销玩家|formerplayer|(游客|guest)\d+|电脑|bots")


def name_key(name: str) -> str:
    """Equal for names that differ only in case or width."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def validate_name(name: str) -> None:
    """For any name that other players see."""
    if not name.isprintable() or not _BLANKS.isdisjoint(name):
        raise ValidationError(_("A name can't hold invisible characters."), code="invisible")
    if _RESERVED.fullmatch("".join(filter(str.isalnum, name_key(name)))):
        raise ValidationError(_("The site itself uses that name."), code="reserved")


def validate_username(name: str) -> None:
    validate_name(name)
    if not all(character.isalnum() or character in "_-.·@" for character in name):
        raise ValidationError(
            _("Use only letters, Chinese characters, digits and _ - . · @"), code="invalid"
        )
