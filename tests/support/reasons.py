"""Checks what each reason says, from the rules and the solver, with none of the coach's code."""

from collections import Counter
from functools import cache

import numpy as np

from games.bots.fast.beliefs import FAIR, UNIFORMS, determinize
from games.bots.fast.moves import moves_of
from games.bots.fast.solver import solve
from games.bots.positions import row_of
from games.bots.search import after_each
from games.engine.cards import DECK_RANKS, RANKS
from games.engine.plays import PASS, PLAYS, Grade, legal_plays

DEALS, NODES = 20, 3_000_000


def less(cards, gone):
    return "".join(sorted((Counter(cards) - Counter(gone)).elements(), key=RANKS.index))


def holds(hand, cards):
    return not less(cards, hand)


@cache
def can_go_out(hand, plays, wild):
    if not hand or not plays:
        return not hand
    with_highest = (one for one in legal_plays(hand, None, wild) if hand[-1] in one.spent)
    return any(can_go_out(less(hand, play.spent), plays - 1, wild) for play in with_highest)


def plays_needed(hand, wild=""):
    if wild and hand.count(wild) == 1:  # the engine lists only some of the kickers for a wild body
        return min(plays_needed(less(hand.replace(wild, rank), "")) for rank in RANKS[:13])
    return next(plays for plays in range(21) if can_go_out(hand, plays, wild))


class Facts:
    """A position, counted anew from its plays."""

    def __init__(self, position):
        self.me, self.hand, self.landlord = position.seat, position.hand, position.landlord
        self.wild = position.wild
        self.played, self.declined = ["", "", ""], []
        self.top = self.top_by = None
        for turn, play in enumerate(position.plays):
            seat = (self.landlord + turn) % 3
            self.played[seat] += play.spent
            if play.ranks:
                self.top, self.top_by = play, seat
            elif seat == self.landlord:
                self.declined.append(self.top)
        if self.top_by == self.me:
            self.top = self.top_by = None
        self.left = [17 + 3 * (seat == self.landlord) - len(self.played[seat]) for seat in range(3)]
        self.unseen = less(DECK_RANKS, self.hand + "".join(self.played))
        others = [seat for seat in range(3) if seat != self.me]
        self.rivals = others if self.me == self.landlord else [self.landlord]
        self.partner = next((seat for seat in others if seat not in self.rivals), None)
        self.next = (self.me + 1) % 3
        self.shown = position.open_hand or less(position.bottom, self.played[self.landlord])
        self.shown *= self.me != self.landlord

    def replies(self, play, bombs=False):
        """Those that an opponent might hold."""
        room = max(self.left[seat] for seat in self.rivals)
        cards = self.shown if len(self.shown) == room else self.unseen
        replies = [one for one in legal_plays(cards, play, self.wild)[1:] if len(one.ranks) <= room]
        if bombs:
            return [one for one in replies if len(one.spent + less(self.shown, one.spent)) <= room]
        return {one.body for one in replies if not one.is_bomb}


def loses_no_deal(position, play, deals=DEALS):
    """Solves fair deals of the unseen cards. One that is too large to solve proves nothing."""
    worlds = determinize(row_of(position), FAIR, np.random.default_rng(0).random((deals, UNIFORMS)))
    rows = after_each(worlds, moves_of([play], position.wild))
    return int(position.seat != position.landlord) not in solve(rows, NODES)


def check_reason(position, made, advice, reason):
    f, r = Facts(position), reason
    after_made, after_advice = less(f.hand, made.spent), less(f.hand, advice.spent)
    standing = made if made.ranks else f.top
    over_partner = r.play == f.top and f.top_by == f.partner and advice is PASS

    def needed(hand):
        return plays_needed(hand, f.wild)

    def counts_plays():
        return (r.number, r.fewer) == (needed(after_made), needed(after_advice))

    def breaks():
        group = r.play.ranks
        is_broken = not holds(after_made, group) and not holds(made.spent, group)
        return is_broken and (holds(after_advice, group) or holds(advice.spent, group))

    def may_go_out(cards):
        is_nearly_out = r.seat in f.rivals and f.left[r.seat] == len(standing.ranks) == cards
        is_safer = advice.kind != standing.kind or advice.height > standing.height
        return is_nearly_out and f.replies(standing) and is_safer

    def is_top(play):
        return play.ranks and not play.is_bomb and not f.replies(play)

    claims = {
        "goes_out": lambda: not after_advice,
        "runs_out": lambda: (
            less("".join(play.spent for play in r.then), "") == after_advice
            and not any(f.replies(play, bombs=True) for play in (advice, *r.then[:-1]))
        ),
        "feeds_for_certain": lambda: (
            (f.partner, f.left[f.next]) == (f.next, 1)
            and all(PLAYS[card].beats(advice) for card in less(f.unseen, f.shown))
        ),
        "partner_goes_out": lambda: (
            over_partner
            and f.left[f.partner] == 1
            and (f.next == f.partner or not f.replies(f.top, bombs=True))
        ),
        "wins_for_certain": lambda: loses_no_deal(position, advice),
        "last_card": lambda: not f.top and may_go_out(1),
        "last_pair": lambda: not f.top and may_go_out(2),
        "blocks_last_card": lambda: f.top and may_go_out(1),
        "stops_rival": lambda: (
            (made, r.play, r.seat, r.number) == (PASS, f.top, f.top_by, f.left[f.top_by])
            and r.seat in f.rivals
        ),
        "guards": lambda: (
            (f.next, r.play) == (f.landlord, standing) and f.replies(advice) < f.replies(standing)
        ),
        "gives_up_lead": lambda: (
            (made, r.play) == (PASS, f.top) and r.seat == f.top_by == f.next and r.seat in f.rivals
        ),
        "too_easy": lambda: r.number == len(f.replies(made)) > len(f.replies(advice)) == r.fewer,
        "feeds": lambda: (
            not f.top
            and r.number == f.left[f.partner] == len(advice.ranks)
            and any(
                len(one.ranks) == r.number
                for one in legal_plays(less(f.unseen, f.shown), advice, f.wild)
            )
        ),
        "landlord_passed": lambda: over_partner and position.plays[-1] is PASS,
        "partner_unbeaten": lambda: over_partner and not f.replies(f.top, bombs=True),
        "partner_nearly_out": lambda: over_partner and r.number == f.left[f.partner],
        "over_partner": lambda: over_partner,
        "splits_bomb": lambda: (
            r.play.is_bomb
            and holds(f.hand, r.play.ranks)
            and made != r.play
            and not holds(after_made, r.play.ranks)
        ),
        "wastes_bomb": lambda: made.is_bomb and r.number == needed(after_made) > 1,
        "misses_bomb": lambda: advice.is_bomb and r.number == needed(after_advice),
        "splits_soft_bomb": lambda: (
            r.play.grade is Grade.SOFT_BOMB
            and holds(after_advice, r.play.spent)
            and r.play.ranks
            not in [one.ranks for one in (made, *legal_plays(after_made, None, f.wild))]
        ),
        "misses_soft_bomb": lambda: advice.is_bomb and f.wild in advice.spent and not made.is_bomb,
        "wastes_wild": lambda: (
            r.number == made.spent.count(f.wild) > advice.spent.count(f.wild) == r.fewer
        ),
        "breaks_group": lambda: breaks() and counts_plays() and r.fewer < r.number,
        "breaks_for_nothing": lambda: (
            advice is PASS and breaks() and needed(after_made) >= needed(f.hand)
        ),
        "splits_set": lambda: (
            breaks() and holds(r.play.ranks, made.ranks) and advice.ranks[0] not in after_advice
        ),
        "more_plays": lambda: counts_plays() and r.fewer < r.number,
        "sheds": lambda: made is PASS and counts_plays() and r.fewer < r.number,
        "kickers": lambda: (
            made.body == advice.body
            and holds(after_advice, r.cards)
            and RANKS.index(r.cards[-1]) > RANKS.index(less(advice.spent, made.spent)[-1])
        ),
        "run_first": lambda: not f.top and r.number == len(advice.ranks) > len(made.ranks),
        "weak_first": lambda: (
            not f.top
            and holds(after_advice, r.play.ranks)
            and len(f.replies(r.play)) < len(f.replies(advice))
            and advice.height < RANKS.index("J")
        ),
        "takes_lead": lambda: is_top(advice) and not is_top(made),
        "nearly_out": lambda: made is PASS and r.number == needed(after_advice),
        "wins_lead_back": lambda: (
            not f.top
            and r.play in legal_plays(after_advice, advice, f.wild)
            and is_top(r.play)
            and not any(map(is_top, legal_plays(after_made, made, f.wild)))
        ),
        "spends_control": lambda: (
            holds(made.spent, r.cards)
            and holds(after_advice, r.cards)
            and all(card in "2BR" or is_top(PLAYS[card]) for card in r.cards)
        ),
        "cheaper": lambda: made.beats(advice) and advice.beats(f.top),
        "low_first": lambda: not f.top and made.beats(advice) and holds(after_advice, made.body),
        "rival_declined": lambda: not f.top and r.play in f.declined and advice.beats(r.play),
        "solved_win": lambda: (
            loses_no_deal(position, advice) and not loses_no_deal(position, made, 2000)
        ),
        "doubles_win": lambda: (
            advice.is_bomb and not made.is_bomb and loses_no_deal(position, advice)
        ),
        "doubles_likely_win": lambda: advice.is_bomb and not made.is_bomb,
        "doubles_loss": lambda: made.is_bomb and not advice.is_bomb,
        "leads_high": lambda: not f.top and f.next == f.landlord and made.height < advice.height,
        "high_kickers": lambda: (
            holds(less(made.spent, made.body), r.cards)
            and holds(after_advice, r.cards)
            and set(r.cards) <= set("KA2BR")
        ),
        "group_can_wait": lambda: (
            not f.top and r.play.ranks == made.body and holds(after_advice, made.body)
        ),
        "no_hurry": lambda: (
            advice is PASS and r.seat == f.top_by in f.rivals and r.number == f.left[r.seat]
        ),
        "read": lambda: r.read is not None,
        "trials": lambda: True,
    }
    assert claims[r.why](), (position, made, advice, reason)
