"""The plays that 提示 offers, best first. The novice chooses from the same list."""

from games.engine.cards import RANKS, without
from games.engine.plays import PLAYS, Kind, Play
from games.engine.position import PlayPosition

from .planner import Harm, Option, options

ACE = RANKS.index("A")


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
            # With two plays to go, the longer is the harder to beat, so it goes first.
            -len(play.ranks) * (leading and without(position.hand, play.ranks) in PLAYS),
            _lead_height(play) if leading else play.height,
            -len(play.ranks),
        )

    return sorted(options(position.hand, position.to_beat), key=order)


def _lead_height(play: Play) -> int:
    """A play is as cheap as the lowest card that it sheds, unless a high trio pays for that."""
    return (
        play.height
        if play.height >= ACE and len(set(play.body)) == 1
        else RANKS.index(play.ranks[0])
    )
