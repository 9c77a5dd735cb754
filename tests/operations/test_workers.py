"""Workers that die, hang or raise cost no table its move, and no player their review."""

import asyncio
import errno
import os
import signal
import time
from functools import partial
from random import Random
from types import SimpleNamespace

import psutil
import pytest

from games import workers
from games.bots.bot import FULL_EFFORT, Level
from games.bots.endgames.limits import Limit
from games.bots.levels import load_bot
from games.coach import reviews
from games.coach.models import Review
from games.engine.endgame import Endgame
from games.models import Action, Game
from games.workers import endgames, questions
from games.workers.pool import Pool, WorkerError
from games.workers.process import find_fork_server
from tests.support.coach import ask_coach
from tests.support.deals import deal_of
from tests.support.games import play_out, rigged, session_of, shuffled
from tests.support.servers import wait_until


@pytest.fixture
def position(user):
    return rigged(user, deal_of(), 3).view(0).position


@pytest.fixture(scope="module", autouse=True)
def stop_the_workers():
    yield
    workers.stop()


@pytest.fixture
def pool():
    pool = Pool("test worker", 1, niceness=0, patience=1)
    yield pool
    pool.stop()


def stall_the_next_load(worker):
    """Kill a worker and the fork server, and return the new fork server, stopped as it loads."""
    old = find_fork_server(psutil.Process())
    old.kill()
    wait_until(lambda: old.status() == psutil.STATUS_ZOMBIE)
    os.kill(worker, signal.SIGKILL)
    (loading := wait_until(lambda: find_fork_server(psutil.Process()))).suspend()
    return loading


def choose(*arguments, **keywords):
    for loaded in workers.start():
        loaded.result()
    return asyncio.run(workers.choose(*arguments, **keywords))


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=lambda fault: fault.name)
def test_a_lost_worker_is_replaced_and_asked_again(open_tab, new_server, user, fault):
    with new_server() as own:
        (worker,) = own.workers
        worker.send_signal(fault)
        tab = open_tab(rigged(user, deal_of(), 3, tier="master"), user, on=own)
        tab.until(lambda screen: screen.my_turn)
        tab.move()
        tab.until(lambda screen: screen.my_turn or screen.is_over)
        assert not worker.is_running()
        assert "bot worker 1 was lost" in own.log
    assert list(Action.objects.filter(seat=1).values_list("actor", "effort")) == [("bot", None)]


@pytest.mark.parametrize(
    "poison",
    [partial(os._exit, 1), partial(time.sleep, 60), partial(sum, range(10**12))],
    ids=["crash", "hang", "spin"],
)
def test_a_job_that_ends_its_workers_spoils_no_other(pool, poison):
    calls = [partial(abs, -1), poison, partial(int, "x"), partial(abs, -2)]
    first, poisoned, raised, last = map(pool.submit, calls)
    assert (first.result(120), last.result(120)) == (1, 2)
    with pytest.raises(WorkerError, match="2 workers were lost"):
        poisoned.result()
    with pytest.raises(WorkerError, match="ValueError"):
        raised.result()


def test_a_worker_that_a_busy_machine_slows_is_left_to_finish(pool):
    worker = pool.submit(os.getpid).result(120)
    in_fits_and_starts = "import time\nfor _ in range(8): time.sleep(0.25); sum(range(10**6))"
    pool.submit(partial(exec, in_fits_and_starts, {})).result(120)
    assert pool.submit(os.getpid).result(120) == worker


def test_a_worker_that_hangs_with_its_pipe_full_is_replaced(pool):
    os.kill(pool.submit(os.getpid).result(120), signal.SIGSTOP)
    assert pool.submit(partial(len, bytes(10_000_000))).result(120) == 10_000_000


def test_a_load_that_hangs_is_begun_again(pool, monkeypatch):
    worker = pool.submit(os.getpid).result(120)
    monkeypatch.setattr("games.workers.pool.LOADING_PATIENCE", 3)
    stalled = stall_the_next_load(worker)
    assert pool.down_since < time.monotonic()
    assert pool.submit(os.getppid).result(120) != stalled.pid
    assert pool.down_since > time.monotonic()


def test_a_question_waits_for_a_loading_worker_that_gets_no_cpu(pool, position, monkeypatch):
    async def ask_while_starved(loading):
        asked = asyncio.create_task(workers.choose(Level.MASTER, position))
        await asyncio.sleep(3 * pool.patience)
        assert (asked.done(), workers.are_loading()) == (False, True)
        loading.resume()
        return await asked

    monkeypatch.setattr(questions, "bots", pool)
    monkeypatch.setattr(questions, "SECONDS_TO_ANSWER", 2)
    loading = stall_the_next_load(pool.submit(os.getpid).result(120))
    answer = asyncio.run(ask_while_starved(loading))
    assert (answer.is_fallback, answer.effort, workers.are_loading()) == (False, FULL_EFFORT, False)
    assert pool.submit(os.getppid).result(120) == loading.pid


def test_workers_that_keep_failing_to_load_are_not_waited_for(pool, position, monkeypatch):
    def out_of_memory(*arguments):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(questions, "bots", pool)
    monkeypatch.setattr(questions, "SECONDS_TO_ANSWER", 0.2)
    monkeypatch.setattr("games.workers.pool.start_process", out_of_memory)
    assert asyncio.run(workers.choose(Level.MASTER, position)).is_fallback
    assert not workers.are_loading()


def test_where_there_is_no_fork_a_worker_loads_for_itself(pool, monkeypatch):
    monkeypatch.setattr("games.workers.process.sys", SimpleNamespace(platform="win32"))
    assert pool.submit(os.getppid).result(120) == os.getpid()


def test_one_askers_many_jobs_wait_behind_anothers_first():
    pool = Pool("test worker", 1, niceness=0, patience=5, batch_size=1)
    try:
        pool.submit(partial(time.sleep, 0.5))
        many = [pool.submit(time.monotonic, asker="greedy") for _ in range(40)]
        other = pool.submit(time.monotonic, asker="modest")
        assert many[0].result(120) < other.result(120) < many[1].result(120)
    finally:
        pool.stop()


def test_a_busy_solver_says_so_and_not_that_a_position_is_too_hard(monkeypatch):
    position = Endgame.from_ranks(["3345", "46"], 0).position
    asyncio.run(endgames.analyse(position, 0, seconds=120))
    monkeypatch.setattr(endgames, "QUICK", Limit(nodes=0, seconds=1))
    questions.solver.submit(partial(time.sleep, 1))
    with pytest.raises(WorkerError):
        asyncio.run(endgames.analyse(position, 0, seconds=0.3))
    monkeypatch.setattr(endgames, "FULL", Limit(nodes=1000, seconds=0.3))  # less than the wait
    assert asyncio.run(endgames.analyse(position, 1)).line


def test_past_its_deadline_a_question_gets_the_planners_move(position, monkeypatch):
    monkeypatch.setattr(questions, "SECONDS_TO_ANSWER", 0.2)
    choose(Level.NOVICE, position)
    questions.bots.submit(partial(time.sleep, 1))
    answer = choose(Level.MASTER, position)
    assert answer.is_fallback
    assert answer.choice == load_bot(Level.NOVICE).choose(position, Random())


def test_a_bot_that_raises_gets_the_planners_move(position, caplog):
    answer = choose(Level.MASTER, position, effort="not a number")
    assert answer.is_fallback
    assert answer.choice == load_bot(Level.NOVICE).choose(position, Random())
    assert "games/bots/master.py" in caplog.text


def test_under_overload_the_master_searches_less_unless_its_effort_is_fixed(position):
    def after_a_long_queue(**keywords):
        questions.bots.submit(partial(time.sleep, 1.2))
        return choose(Level.MASTER, position, seed=7, **keywords)

    hurried, thorough = after_a_long_queue(), after_a_long_queue(effort=FULL_EFFORT)
    assert (hurried.effort, hurried.is_fallback) == (0, False)
    assert hurried.choice in position.legal_plays()
    assert thorough == (load_bot(Level.MASTER).choose(position, Random(7)), FULL_EFFORT, False)


def test_a_change_of_the_clock_is_not_overload(position, monkeypatch):
    monkeypatch.setattr(time, "time", lambda now=time.time: now() - 3600)
    assert choose(Level.MASTER, position).effort == FULL_EFFORT


@pytest.mark.django_db(transaction=True)
def test_the_coach_passes_over_a_decision_that_fails(me, user, monkeypatch):
    game = play_out(shuffled(user)).game
    failing, *others = reviews.decisions(game.seats.get(user=user)).values()
    review = workers.judgements.review
    with monkeypatch.context() as broken:
        broken.setattr(
            workers.judgements,
            "review",
            lambda position, made: review(None if position == failing.position else position, made),
        )
        page = ask_coach(me, game)
    assert 'class="chart"' in page
    assert "没能看完" in page
    assert list(Review.objects.values_list("step", flat=True)) == [one.step for one in others]
    assert "没能看完" not in ask_coach(me, game)


def test_sigterm_exits_cleanly_and_sigkill_leaves_no_workers(open_tab, new_server, user):
    table = rigged(user)
    with new_server() as own:
        _server, *others = own.family
        own.kill()
        wait_until(lambda: all(not one.is_running() or one.status() == "zombie" for one in others))
        own.start()
        seen = len(own.log)
        tab = open_tab(table, session=session_of(user), on=own)
        own.workers[0].suspend()
        assert own.stop() == 0
        assert tab.close_code() == 1006
        assert "Traceback" not in own.log[seen:]
    assert Game.objects.get().outcome == "under_way"
