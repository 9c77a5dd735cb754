"""The plays that 提示 offers, best first. The novice chooses from the same list."""

from games.engine.plays import Kind, Play
from games.engine.position import PlayPosition

from .planner import Harm, Option, options


def hints(position: PlayPosition) -> list[Play]:
    return [option.play for option in ranked_options(position)]


def ranked_options(position: PlayPosition) -> list[Option]:
    last_card = any(position.cards_left(seat) == 1 for seat in position.opponents)
    leading = position.to_beat is None

    def order(option: Option) -> tuple[int, ...]:
        play = option.play
        # With an opponent on one card, singles come after the other plays, and from the top.
        risky = last_card and play.kind is Kind.SINGLE
        return (
            play.ranks != position.hand,
            max(option.harm, Harm.SPLITS_GROUP) if risky else option.harm,
            risky,
            -play.height if risky else option.extra_plays,
            _lead_height(play) if leading else play.height,
            -len(play.ranks),
        )

    return sorted(options(position.hand, position.to_beat), key=order)


def _lead_height(play: Play) -> int:
    """A run is as cheap as its lowest card."""
    return play.height - (0 if play.is_bomb else len(set(play.body)) - 1)
