"""Words the board's seats, its refusals and the coach's answer."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.bots.judging.reasons import explain_stake
from games.bots.judging.results import Analysis, Verdict
from games.coach.wording.reasons import in_a_row, play_reason, split_bomb_in_words, stake_reason
from games.engine.cards import DECK_RANKS, HAND_SIZE, Ranks
from games.engine.impossible import Cause, ImpossibleError
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition
from games.tables.display.names import sentence, short_name
from games.tables.display.wording import FACTORS, bid_name, rank_name

_CAUSES = {
    Cause.GONE_OUT: gettext_lazy("Someone would have no cards left, so the game would be over."),
    Cause.OVERDRAWN: gettext_lazy("That makes %(cards)s of “%(rank)s”, and a deck has %(deck)s."),
    Cause.OPEN_HAND: gettext_lazy("The open hand has cards that you hold, or that were played."),
    Cause.BOTTOM: gettext_lazy(
        "The landlord can't have had these bottom cards: they don't fit the hands and the plays."
    ),
}


class Option(NamedTuple):
    name: str
    figure: str


class Advice(NamedTuple):
    options: list[Option]  # the advice first
    reason: str
    note: str  # what the figures are


def seat_names(landlord: int | None = None) -> list[str]:
    """Return what the asker calls each seat."""
    names = [pgettext("seat", "You"), _("Next player"), _("Previous player")]
    if landlord:
        names[landlord], names[3 - landlord] = _("Landlord"), _("Partner")
    return names


def why_impossible(error: ImpossibleError) -> str:
    facts = dict(error.facts)
    if rank := str(facts.get("rank", "")):
        facts |= {"rank": rank_name(rank), "deck": DECK_RANKS.count(rank)}
    return str(_CAUSES.get(error.cause, error)) % facts


def wrong_size(name: object, typed: Ranks, size: int, own: Sequence[Play]) -> str:
    left = size - sum(len(play.spent) for play in own)
    if 0 < left < size:
        message = _(
            "%(name)s has %(cards)s cards. It should be the %(size)s from before the first play, "
            "or the %(left)s that are left after the plays given."
        )
    else:
        message = _("%(name)s has %(cards)s cards, and should have %(size)s.")
    told = message % {"name": name, "cards": len(typed), "size": size, "left": left}
    if len(typed) == HAND_SIZE < size:
        return _("%(problem)s A landlord's hand includes the bottom cards.") % {"problem": told}
    return told


def advice_on_play(position: PlayPosition, found: Analysis, compare: Sequence[Play]) -> Advice:
    """Return the advice, explained against the asker's own idea or else against its best rival."""
    options = [
        Option(sentence(short_name(play)), f"{chance:.0%}")
        for play, chance in found.chances.items()
    ]
    weaker = [play for play in (*compare, *found.chances) if play in found.reasons]
    # A rule or a read says more than that the advice did better in trials.
    weaker.sort(key=lambda play: (play not in compare, not found.reasons[play].is_specific))
    if len(position.legal_plays()) == 1:
        reason = _("You have no other choice.")
    elif weaker:
        said = play_reason(found.reasons[weaker[0]], position, weaker[0], found.advice)
        rival = sentence(short_name(weaker[0]))
        reason = _("Why not “%(rival)s”? %(reason)s") % {"rival": rival, "reason": said}
    else:
        reason = _("There is little to choose between these.")
    reason = in_a_row(reason, split_bomb_in_words(position, found.advice) * (not weaker))
    return Advice(options, reason, _("The figures are your side's chance of winning."))


def advice_on_stakes(position: BidPosition | DoublePosition, verdict: Verdict) -> Advice:
    def name(choice: str) -> str:
        if isinstance(position, DoublePosition):
            return str(FACTORS[int(choice)])
        return bid_name(position.auction.mode, position.auction.bids, int(choice))

    figure, advice = _("expects %(score)+.1f"), verdict.advice
    options = [Option(name(one), figure % {"score": score}) for one, score in verdict.options]
    if isinstance(position, DoublePosition):
        lowest, second = position.open_factors[:2]
    else:
        lowest, second = position.auction.open_bids[:2]
    # A bid is explained against passing, and a pass against the least bid.
    other = second if int(advice) == lowest else lowest
    reason = stake_reason(
        explain_stake(position, other, int(advice)), name(str(other)), name(advice)
    )
    note = _("The figures are expected scores: the higher, the better.")
    return Advice(options, reason, note)
