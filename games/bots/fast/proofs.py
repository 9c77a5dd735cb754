"""The compiled search: can one side force a win, and within how many turns?

Hands are listed from the seat to move, and the third is empty when only two play.
"""

from .hands import ROCKET, count, holds, run_starts, stir, survey
from .jit import Ints, jit, recursive_jit
from .moves import CARDS, FAMILY, HEIGHT, PASS, SHAPE_END, can_follow, legal_moves

FOREVER = 200  # turns: more than any game has
NO_WIN, OUT_OF_NODES = 255, -1
ENTRY = 4  # integers in the memo: three hands, and the rest of the key above two bounds
_MOVE_BITS = 15


@jit
def _has_run(hand: int) -> bool:
    return run_starts(hand, 1, 5) | run_starts(hand, 2, 3) | run_starts(hand, 3, 2) != 0


@jit
def _key(
    mine: int, after: int, before: int, top: int, responders: int
) -> tuple[int, int, int, int]:
    """One name for all positions that play alike. `responders` hold what may yet beat `top`.

    Once nobody holds a run, only the order of the ranks matters. So the gaps are closed, and
    neighbouring ranks that one hand has to itself are sorted by their counts.
    """
    shape, height = SHAPE_END[FAMILY[top]], HEIGHT[FAMILY[top]]
    while 0 <= height < 14 and not count(responders, height + 1):
        height += 1
    if _has_run(mine) or _has_run(after) or _has_run(before):
        return mine, after, before, shape << 6 | 32 | height + 1
    has_rocket = holds(mine, ROCKET) or holds(after, ROCKET) or holds(before, ROCKET)
    first = second = third = place = block = owners = beaten = 0
    for rank in range(15):
        a, b, c = count(mine, rank), count(after, rank), count(before, rank)
        if not a | b | c:
            continue
        holders = (a > 0) + 2 * (b > 0) + 4 * (c > 0)
        is_apart = rank == height + 1 or (has_rocket and rank > 12)
        if is_apart or holders != owners or holders & holders - 1:
            block, owners = place, holders
        at = place
        while at > block and count(first | second | third, at - 1) > a + b + c:
            at -= 1
        first, second, third = _insert(first, at, a), _insert(second, at, b), _insert(third, at, c)
        place += 1
        beaten += rank <= height
    return first, second, third, shape << 6 | 16 * has_rocket | beaten


@jit
def _insert(hand: int, rank: int, copies: int) -> int:
    """Moves the ranks from here upwards one higher, to make room."""
    above = hand & -1 << 4 * rank
    return hand - above + (above << 4) + (copies << 4 * rank)


@jit
def _sort_by_promise(moves: Ints, mine: int, rival: int, other: int, is_lead: bool) -> None:
    """First those that leave few plays and few weak ones, and leads that nobody can answer."""
    for index, move in enumerate(moves):
        plays, weak = survey(mine - CARDS[move], rival, other, 0)
        cost = 32 * (plays + weak) + (15 if move == PASS else HEIGHT[FAMILY[move]])
        if is_lead and (can_follow(rival, move) or can_follow(other, move)):
            cost += 40
        ranked = cost << _MOVE_BITS | move
        while index and moves[index - 1] > ranked:
            moves[index] = moves[index - 1]
            index -= 1
        moves[index] = ranked


@recursive_jit("i8(i8, i8, i8, i8, i8, i8, i8, i8[::1], i8[::1], i8[::1])")
def turns_to_win(
    mine: int, after: int, before: int, side: int, top: int, passes: int, limit: int,
    stack: Ints, memo: Ints, nodes: Ints,
) -> int:  # fmt: skip
    """The length of a forced win of at most `limit` turns, not always the shortest, or NO_WIN.

    `side` has a bit for each hand of the side that is to win. `nodes[0]` is counted down.
    """
    if limit < 1:
        return NO_WIN
    responders = mine | (after if before and not passes else 0)
    first, second, third, rest = _key(mine, after, before, top, responders)
    rest = rest << 4 | side << 1 | passes
    slot = (stir(stir(stir(stir(rest, 1), first), second), third) >> 8) * ENTRY & len(memo) - 1
    too_few, enough = 0, NO_WIN
    is_same = memo[slot] == first and memo[slot + 1] == second and memo[slot + 2] == third
    if is_same and memo[slot + 3] >> 16 == rest:
        too_few, enough = int(memo[slot + 3] >> 8 & 255), int(memo[slot + 3] & 255)
        if enough <= limit:
            return enough
        if too_few >= limit:
            return NO_WIN
    nodes[0] -= 1
    if nodes[0] < 0:
        return OUT_OF_NODES

    is_ours, options = side & 1, legal_moves(mine, top, stack)
    for index in range(options):
        if CARDS[stack[index]] == mine:
            return 1 if is_ours else NO_WIN
    if options > 1:
        rival = after if side >> 1 & 1 != is_ours else 0
        other = before if side >> 2 != is_ours else 0
        _sort_by_promise(stack[:options], mine, rival, other, top == PASS)

    turns, deeper = NO_WIN if is_ours else 0, stack[options:]
    for index in range(options):
        move = stack[index] & (1 << _MOVE_BITS) - 1
        left, stands = mine - CARDS[move], move == PASS and before != 0 and not passes
        reply = turns_to_win(
            after, before if before else left, left if before else 0,
            side >> 1 | is_ours << (2 if before else 1),
            top if stands else move, int(stands), limit - (limit < FOREVER),
            deeper, memo, nodes,
        )  # fmt: skip
        if reply == OUT_OF_NODES:
            return OUT_OF_NODES
        reply += reply != NO_WIN
        turns = min(turns, reply) if is_ours else max(turns, reply)
        if (turns != NO_WIN) == is_ours:
            break

    too_few, enough = (limit, enough) if turns == NO_WIN else (too_few, turns)
    memo[slot], memo[slot + 1], memo[slot + 2] = first, second, third
    memo[slot + 3] = rest << 16 | too_few << 8 | enough
    return turns
