from django import template

from games.models import Game
from games.tables.kinds import Terms

register = template.Library()


@register.filter
def kind_name(game: Game) -> str:
    return Terms.of(game).kind_name()
