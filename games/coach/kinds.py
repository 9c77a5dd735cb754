"""Sorts the reasons for mistakes into the kinds that a player is told about and can practise."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.bots.judging.reasons import Why


class MistakeKind(NamedTuple):
    title: Promise
    chapter: str  # of the puzzles that teach it, if any do
    reasons: tuple[Why, ...]


MISTAKE_KINDS = {
    "sure-win": MistakeKind(
        _("Missing a sure win"),
        "lead",
        (
            Why.GOES_OUT,
            Why.RUNS_OUT,
            Why.FEEDS_FOR_CERTAIN,
            Why.PARTNER_GOES_OUT,
            Why.WINS_FOR_CERTAIN,
            Why.SOLVED_WIN,
        ),
    ),
    "reading": MistakeKind(_("Misreading the other hands"), "first", (Why.READ,)),
    "blocking": MistakeKind(
        _("Letting an opponent through"),
        "landlord",
        (
            Why.LAST_CARD,
            Why.LAST_PAIR,
            Why.BLOCKS_LAST_CARD,
            Why.STOPS_RIVAL,
            Why.GUARDS,
            Why.GIVES_UP_LEAD,
            Why.TOO_EASY,
            Why.LEADS_HIGH,
        ),
    ),
    "partner": MistakeKind(
        _("Not helping your partner"),
        "partner",
        (
            Why.FEEDS,
            Why.LANDLORD_PASSED,
            Why.PARTNER_UNBEATEN,
            Why.PARTNER_NEARLY_OUT,
            Why.OVER_PARTNER,
        ),
    ),
    "bombs": MistakeKind(
        _("Using bombs badly"),
        "bomb",
        (
            Why.SPLITS_BOMB,
            Why.WASTES_BOMB,
            Why.MISSES_BOMB,
            Why.DOUBLES_WIN,
            Why.DOUBLES_LIKELY_WIN,
            Why.DOUBLES_LOSS,
        ),
    ),
    "wilds": MistakeKind(
        _("Using wilds badly"),
        "bomb",
        (Why.WASTES_WILD, Why.SPLITS_SOFT_BOMB, Why.MISSES_SOFT_BOMB),
    ),
    "shape": MistakeKind(
        _("Leaving yourself too many plays"),
        "split",
        (
            Why.BREAKS_GROUP,
            Why.BREAKS_FOR_NOTHING,
            Why.SPLITS_SET,
            Why.MORE_PLAYS,
            Why.SHEDS,
            Why.KICKERS,
            Why.HIGH_KICKERS,
            Why.RUN_FIRST,
            Why.GROUP_CAN_WAIT,
        ),
    ),
    "control": MistakeKind(
        _("Mistiming your high cards"),
        "lead",
        (
            Why.TAKES_LEAD,
            Why.NEARLY_OUT,
            Why.WINS_LEAD_BACK,
            Why.SPENDS_CONTROL,
            Why.CHEAPER,
            Why.LOW_FIRST,
            Why.WEAK_FIRST,
            Why.RIVAL_DECLINED,
            Why.NO_HURRY,
        ),
    ),
    "stakes": MistakeKind(_("Bidding and doubling"), "", (Why.TOO_BOLD, Why.TOO_SHY)),
    "finer": MistakeKind(_("Finer judgements"), "expert", (Why.TRIALS,)),
}
KIND_OF = {why.value: name for name, kind in MISTAKE_KINDS.items() for why in kind.reasons}
