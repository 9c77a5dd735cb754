from games.bots.bot import as_move
from games.lessons.course import BY_NAME
from games.lessons.progress import sit_down
from games.models import Actor
from games.tables.moves import submit
from games.tables.table import Table


def lesson_game(user, name, moves=0):
    """A lesson's table after so many moves of its script, or with None after all."""
    table = Table.load(sit_down(user, BY_NAME[name]).pk)
    for _step, choice in BY_NAME[name].line[:moves]:
        seat = table.state.turn
        table = submit(table, seat, as_move(choice, table.view(seat)), Actor.PLAYER)
    return table
