"""A position from the book of mistakes, as its player saw it."""

from games.engine.view import View
from games.tables.display.narration import moves_so_far
from games.tables.display.parts import Part, facts, part
from games.tables.display.people import Profile
from games.tables.display.scene import Scene, counter


def question_parts(view: View, profiles: list[Profile]) -> dict[str, Part]:
    scene = Scene(view, profiles, [""] * len(profiles))
    open_hand = view.open_hand if view.seat != view.landlord else ()
    return scene.parts() | {
        "counter": counter(view),
        "open_hand": part("open_hand", cards=open_hand),
        "moves": part("moves", moves=moves_so_far(view, profiles)),
        "state": facts(**scene.stage(), open_hand=bool(open_hand)),
    }
