"""Requests that are ready together are answered together, and each gets its own answer."""

import asyncio

from games.tables.batching import MOST_A_BATCH, Batcher


def doubler(batches):
    async def double_each(numbers):
        batches.append(numbers)
        await asyncio.sleep(0)
        if None in numbers:
            raise ValueError("no number")
        return [2 * number for number in numbers]

    return Batcher(double_each, gather=0)


def test_batches_are_full_in_order_and_never_too_large():
    batches, numbers = [], list(range(MOST_A_BATCH + 2))

    async def ask_all():
        return await asyncio.gather(*map(doubler(batches).ask, numbers))

    assert asyncio.run(ask_all()) == [2 * number for number in numbers]
    assert batches == [numbers[:-2], numbers[-2:]]


def test_a_failure_reaches_its_whole_batch_and_no_other():
    async def ask_twice():
        ask = doubler([]).ask
        return await asyncio.gather(ask(1), ask(None), return_exceptions=True), await ask(2)

    failed, later = asyncio.run(ask_twice())
    assert ([type(one) for one in failed], later) == ([ValueError] * 2, 4)


def test_an_asker_that_gives_up_does_not_disturb_the_others():
    async def ask_and_give_up():
        first, second = map(asyncio.create_task, map(doubler([]).ask, (1, 2)))
        await asyncio.sleep(0)
        first.cancel()
        return await second

    assert asyncio.run(ask_and_give_up()) == 4
