import asyncio

from ddzsite.pacing import AT_A_TIME, Pacing


def test_a_burst_starts_a_few_at_a_time_and_waiting_requests_block_nobody():
    async def burst():
        started, everyone = [], asyncio.Barrier(10)

        async def application(number, receive, send):
            started.append(number)
            await everyone.wait()
            if number % 2:
                raise ValueError

        paced = Pacing(application)
        for _ in range(2):  # every turn comes back, and only once
            started.clear()
            requests = [asyncio.create_task(paced(number, None, None)) for number in range(10)]
            await asyncio.sleep(0)
            assert len(started) == AT_A_TIME
            await asyncio.wait(requests, timeout=20)
            assert started == list(range(10))
            assert sum(bool(one.exception()) for one in requests) == 5

    asyncio.run(burst())
