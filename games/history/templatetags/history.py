from django import template

from games.models import Game
from games.tables.kinds import kind_of

register = template.Library()


@register.filter
def kind_name(game: Game) -> str:
    return kind_of(game).screen.kind_name(game)
