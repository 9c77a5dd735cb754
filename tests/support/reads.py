"""Checks a read by parsing the sentences that a player sees, with none of the coach's code.

Each clause must match one pattern here, and what it says must be true of the game.
"""

import os
import re

import django
from django.utils import translation

from games.engine.cards import RANKS, SUITED_RANKS, ranks_of
from games.engine.plays import PASS, PLAYS, legal_plays
from games.engine.view import View

from .reasons import Facts, less

WHO = "地主|队友|农民|上家|下家"


def check_in_chinese(state, made, advice, reason):
    """Word a mistake's read and its outcome, check both, and return whether the read was so."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from games.coach.wording.reads import outcome_in_words, read_in_words

    position, hands = View.of(state, state.turn).position, list(map(ranks_of, state.hands))
    with translation.override("zh-hans"):
        told = read_in_words(reason.read, position, made, advice)
        outcome = outcome_in_words(reason.read, position, hands, chose_well=False)
        return check_read(position, hands, made, advice, told, outcome)


def name(play):
    from games.tables.display.names import short_name

    return short_name(play).replace(" ", "")


def check_read(position, hands, made, advice, told, outcome):
    f, context = Facts(position), (told, outcome, hands, made, advice, position)
    parts = re.fullmatch(
        f"(.+?)，({WHO}|他们|他)(多半|可能)(.+?)（(.)成），(?:所以|那样的话，)?(.+)。",
        told.replace(" ", ""),
    )
    assert parts, context
    evidence, who, likely, claim, tenths, effect = parts.groups()
    seats = _seats(f, re.search(WHO, evidence)[0] if who.startswith("他") else who)
    assert (likely == "多半") == (tenths in "七八九"), context
    if claim in ("有", "没有"):  # of what the evidence has just named
        claim += re.search("比.+大的", evidence)[0] + "牌"
    elif "更大的" in claim:  # a trio with kickers, of which the evidence has named the trio
        trio, width = re.search("比(.+)大的", evidence)[1], 4 if claim.endswith("一") else 5
        plays = (one for one in (made, advice, f.top or PASS) if len(one.ranks) == width)
        play = next(one for one in plays if name(one).startswith(f"{trio}带"))
        claim = claim.replace("更", f"比{name(play)}")
    is_so, play, showing = _claim(f, claim, [made, advice])
    assert _evidence_holds(f, position, evidence, seats, play), context
    assert _effect_follows(f, effect, seats, is_so, play, made, advice), context
    shown = {(seat, name(one)) for seat in seats for one in showing(hands[seat])}
    truth, moral = outcome.replace(" ", "").split("，", 1)
    if found := re.fullmatch(f"实战中({WHO})(?:有|剩的就是)(.+)", truth):
        # A wild may be spent in more ways than the engine lists, so only the reading must match.
        readings = {(seat, one.split("（")[0].split("带")[0]) for seat, one in shown}
        assert (*_seats(f, found[1]), found[2].split("（")[0].split("带")[0]) in readings, context
    else:
        assert re.fullmatch(f"实战中({WHO})(没有|一手出不完)", truth), context
        assert not shown, context
    was_so = bool(shown) == is_so
    assert ("不是运气差" in moral) == was_so, context
    return was_so


def _seats(f, who):
    return {
        "地主": [f.landlord],
        "队友": [f.partner],
        "农民": f.rivals,
        "下家": [f.next],
        "上家": [(f.me + 2) % 3],
    }[who]


def _claim(f, claim, choices):
    """Return whether the claim is positive, its play, and what finds the plays that prove it."""
    is_so = not claim.startswith("没有") and claim != "一手出不完"

    def plays(hand, to_beat=None):
        return [one for one in legal_plays(hand, to_beat, f.wild) if one is not PASS]

    if claim.startswith("一手"):
        return is_so, None, lambda hand: [one for one in plays(hand) if one.spent == hand]
    what = claim.removeprefix("没").removeprefix("有")
    if what == "炸弹":
        return is_so, None, lambda hand: [one for one in plays(hand) if one.is_bomb]
    known = {name(one): one for one in (*plays(f.unseen), *plays(f.hand), *choices, f.top or PASS)}
    known |= {
        name(one): one for rank in SUITED_RANKS for one in (PLAYS[rank * n] for n in (1, 2, 3))
    }
    if higher := re.fullmatch("比(.+)大的.+", what):
        play = known[higher[1]]
        return is_so, play, lambda hand: [x for x in plays(hand, play) if x.is_bomb == play.is_bomb]
    return is_so, known[what], lambda hand: [known[what]] * (known[what].ranks in hand)


def _evidence_holds(f, position, evidence, seats, play):
    unseen = legal_plays(f.unseen, None, f.wild)
    if found := re.fullmatch(f"(?:{WHO})(刚才|先前)没要(.+)", evidence):
        return all(_passed(position, seat, found[2], play, found[1] == "刚才") for seat in seats)
    if found := re.fullmatch(f"(?:{WHO}|两个农民一共)还剩(\\d+)张牌", evidence):
        return int(found[1]) == sum(f.left[seat] for seat in seats)
    if found := re.fullmatch("外面还有(\\d)张癞子", evidence):
        return int(found[1]) == f.unseen.count(f.wild) > 0
    if found := re.fullmatch("外面还有(\\d)张(.+)", evidence):
        return found[2] == name(play) and int(found[1]) == f.unseen.count(play.ranks)
    if found := re.fullmatch("外面还可能有(.+)", evidence):
        return set(found[1].split("、")) == {name(one) for one in unseen if one.is_bomb}
    found = re.fullmatch("外面比(.+)大的还有(.+)", evidence)
    width, above = len(play.body), RANKS[play.height + 1 :]
    higher = {name(one) for one in unseen if one.ranks in [rank * width for rank in above]}
    return found[1] == name(PLAYS[play.body]) and set(found[2].split("、")) == higher


def _passed(position, seat, named, play, just_now):
    """Return whether the seat passed on an opponent's play that was no higher than the read's."""
    top = top_by = None
    for turn, one in enumerate(position.plays):
        mover = (position.landlord + turn) % 3
        if one is not PASS:
            top, top_by = one, mover
        elif mover == seat and name(top) == named and position.landlord in (mover, top_by):
            is_recent = turn >= len(position.plays) - 2
            if top.kind is play.kind and not top.beats(play) and (is_recent or not just_now):
                return True
    return False


def _effect_follows(f, effect, seats, is_so, play, made, advice):
    m, a, p = name(made), name(advice), play and name(play)
    rivals, partner = seats == f.rivals, seats == [f.partner]
    rival, leads, left = set(seats) <= set(f.rivals), f.top is None, f.left[seats[0]]
    over_partner, before_partner = (
        f.top_by == f.partner and f.next == f.landlord,
        f.next == f.partner,
    )

    def covers(lead):
        return (
            leads
            and play.kind is lead.kind
            and play.beats(lead)
            and not less(play.spent, less(f.hand, lead.spent))
        )

    effects = {
        f"出{a}有望拿到出牌权": lambda: rivals and not is_so and play.ranks == advice.ranks,
        f"{a}就够大了，不必用{m}": lambda: (
            rivals and not is_so and play.ranks == advice.ranks and made.beats(advice)
        ),
        f"先出{a}，{p}有望收回出牌权": lambda: rivals and not is_so and covers(advice),
        f"出{m}他接得上，不如出{a}": lambda: rival and is_so and play.ranks == made.ranks,
        f"{m}出了也会被压住，不如先留着": lambda: rival and is_so and play.ranks == made.ranks,
        f"出{m}正好放他走，不如出{a}": lambda: (
            rival and is_so and play.ranks == made.ranks and left == len(made.ranks)
        ),
        f"出{m}之后，{p}收不回出牌权，不如先出{a}": lambda: rival and is_so and covers(made),
        f"不能让他拿到出牌权，要用{a}压住": lambda: rival and is_so and seats == [f.top_by],
        f"不必急着用{m}去压": lambda: rival and not is_so and advice is PASS,
        f"队友的牌不用你再拿{m}去顶": lambda: (
            rival and over_partner and not is_so and play.ranks == f.top.ranks
        ),
        f"你不出他就能过牌，要用{a}顶一下": lambda: (
            rival and over_partner and is_so and play.ranks == f.top.ranks
        ),
        f"出{a}他接得上": lambda: partner and leads and is_so and play.ranks == advice.ranks,
        f"出{a}有望送他走": lambda: (
            partner and is_so and play.ranks == advice.ranks and left == len(advice.ranks)
        ),
        f"出{m}他接不上，不如出{a}": lambda: (
            partner and leads and not is_so and play.ranks == made.ranks
        ),
        f"可以让他去压，把{m}留着": lambda: (
            partner and before_partner and is_so and play.ranks == f.top.ranks
        ),
        f"得由你用{a}压住": lambda: (
            partner and before_partner and not is_so and play.ranks == f.top.ranks
        ),
        f"{'不出' if advice is PASS else '出' + a}的好处主要就在这种时候": lambda: rival,
    }
    return effects[effect]()
