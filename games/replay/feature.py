"""Plugs practice into the site, as a kind of game."""

from games.models import GameKind
from games.tables.kinds import KINDS

from .practice import PRACTICE

KINDS[GameKind.PRACTICE] = PRACTICE
