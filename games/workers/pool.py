"""A queue of jobs, and worker processes that are replaced when they die or hang.

The standard library's pools can't do this: they give a job no deadline, and one death fails
every job that is waiting.
"""

import logging
import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil, inf
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Condition, Event, Lock, Thread
from typing import Any, TypeVar

import psutil

from .process import Reply, work

logger = logging.getLogger(__name__)
T = TypeVar("T")

MOST_A_BATCH = 50
MOST_ATTEMPTS = 2  # a job that two workers were lost on may be what ends them
IDLE_SECONDS = 2  # between pings, so that a lost worker is mostly found before a player needs it
WATCH_SECONDS = 0.25
# Seconds that a loading worker may get no CPU. A slow disk or a busy machine can starve it for a
# while, and its replacement would only have to begin again.
LOADING_PATIENCE = 60


class WorkerError(Exception):
    """A job raised an exception, or its workers kept being lost."""


@dataclass
class Job:
    call: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    attempts: int = 0

    def finish(self, reply: Reply) -> None:
        with suppress(InvalidStateError):  # whoever asked has given up
            if reply.failure:
                self.future.set_exception(WorkerError(reply.failure))
            else:
                self.future.set_result(reply.value)

    def note_lost_worker(self) -> None:
        self.attempts += 1
        if self.attempts == MOST_ATTEMPTS:
            self.finish(Reply(failure=f"{MOST_ATTEMPTS} workers were lost on this job"))


class JobQueue:
    def __init__(self, takers: int) -> None:
        self._takers = takers
        self._jobs: deque[Job] = deque()
        self._changed = Condition()

    def put(self, job: Job) -> None:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()

    def put_back(self, jobs: deque[Job]) -> None:
        """Also drops abandoned jobs, which would pile up for as long as no worker can start."""
        with self._changed:
            self._jobs = deque(job for job in (*jobs, *self._jobs) if not job.future.done())
            self._changed.notify_all()

    def take(self) -> deque[Job]:
        """One worker's share. Jobs travel together, so that it never idles between them."""
        with self._changed:
            self._changed.wait_for(lambda: self._jobs, IDLE_SECONDS)
            share = min(ceil(len(self._jobs) / self._takers), MOST_A_BATCH)
            jobs = [self._jobs.popleft() for _ in range(share)]
        return deque(job for job in jobs if not job.future.done())


@dataclass
class Wait:
    """The wait for one reply. It goes by CPU time, so that a busy machine is no reason to kill."""

    most_idle_seconds: float
    most_cpu_seconds: float
    first_cpu: float | None = None
    last_cpu: float | None = None
    progressed_at: float = 0

    def is_hopeless(self, cpu: float) -> bool:
        """Return whether the worker has been idle, or has run, for too long."""
        if self.first_cpu is None:
            self.first_cpu = cpu
        if cpu != self.last_cpu:
            self.last_cpu, self.progressed_at = cpu, time.monotonic()
        stands_still = time.monotonic() - self.progressed_at > self.most_idle_seconds
        return stands_still or cpu - self.first_cpu > self.most_cpu_seconds


class Worker:
    """One process after another, and the thread that feeds them."""

    def __init__(self, name: str, queue: JobQueue, niceness: int, patience: float) -> None:
        self.name, self._queue, self._niceness, self._patience = name, queue, niceness, patience
        self.first_start = Job(os.getpid)
        self.down_since = time.monotonic()  # or infinity, while it is up
        self.up_since = inf
        self._failed_loads = 0  # in a row
        self._wait: Wait | None = None
        self._stopping = Event()
        self._spawn()
        Thread(target=self._feed, name=name, daemon=True).start()
        Thread(target=self._watch, name=f"{name}'s watchdog", daemon=True).start()

    @property
    def is_up(self) -> bool:
        return self.down_since == inf

    @property
    def is_loading(self) -> bool:
        """Return whether it is worth waiting for. One that keeps failing to load is not."""
        return not self.is_up and self._failed_loads < MOST_ATTEMPTS

    def stop(self) -> None:
        self._stopping.set()
        self._process.kill()

    def _spawn(self) -> None:
        context = get_context("spawn")
        pipe, far_end = context.Pipe()
        process = context.Process(target=work, args=(far_end, self._niceness), daemon=True)
        with far_end:
            process.start()
        self._pipe: Connection = pipe
        self._process = process

    def _feed(self) -> None:
        while True:
            jobs: deque[Job] = deque()
            try:
                self._wait_until_loaded()
                while not self._stopping.is_set():
                    jobs = self._queue.take() or deque([Job(os.getpid)])
                    self._run(jobs)
            except Exception as error:
                if not self._stopping.is_set():
                    logger.error("%s was lost, and is being replaced: %r", self.name, error)
            self._bury(jobs)
            if self._stopping.wait(0 if jobs else 1):  # one that can't start must not spin
                return
            with suppress(OSError):  # out of memory or processes: the closed pipe brings us back
                self._spawn()

    def _wait_until_loaded(self) -> None:
        self._wait = Wait(LOADING_PATIENCE, most_cpu_seconds=inf)  # compiling may take minutes
        reply: Reply = self._pipe.recv()
        self._wait = None
        self.first_start.finish(reply)
        if reply.failure:
            raise WorkerError(reply.failure)
        self.up_since, self.down_since, self._failed_loads = time.monotonic(), inf, 0

    def _run(self, jobs: deque[Job]) -> None:
        """Removes each job as it is answered."""
        self._wait = Wait(self._patience, self._patience)
        self._pipe.send([job.call for job in jobs])
        while jobs:
            reply: Reply = self._pipe.recv()
            self._wait = Wait(self._patience, self._patience)
            jobs.popleft().finish(reply)
        self._wait = None

    def _bury(self, unanswered: deque[Job]) -> None:
        if not self.is_up:
            self._failed_loads += 1
        self._wait, self.down_since = None, min(self.down_since, time.monotonic())
        self._process.kill()
        self._process.join()
        self._pipe.close()
        self.first_start.note_lost_worker()
        if unanswered:
            unanswered[0].note_lost_worker()
        self._queue.put_back(unanswered)

    def _watch(self) -> None:
        """Killing the process frees the feeding thread, whether that is sending or receiving."""
        while not self._stopping.wait(WATCH_SECONDS):
            process, wait = self._process, self._wait
            with suppress(psutil.Error):  # it has ended, as the feeding thread will find
                cpu = sum(psutil.Process(process.pid).cpu_times()[:2])
                if wait and wait.is_hopeless(cpu):
                    logger.error("%s has hung for %s s", self.name, wait.most_idle_seconds)
                    self._wait = None
                    process.kill()


class Pool:
    """Its workers start with the first job. A job may run or stall for `patience` seconds."""

    def __init__(self, name: str, count: int, niceness: int, patience: float) -> None:
        self.name, self.count, self.niceness, self.patience = name, count, niceness, patience
        self._queue = JobQueue(count)
        self._workers: list[Worker] = []
        self._lock = Lock()

    def submit(self, call: Callable[[], T]) -> Future[T]:
        """`call` must be picklable. Cancelling the future withdraws it."""
        self.start()
        job = Job(call)
        self._queue.put(job)
        return job.future

    def start(self) -> list[Future[None]]:
        """Each future is done once a worker has loaded the bots, or has failed to."""
        with self._lock:
            while len(self._workers) < self.count:
                name = f"{self.name} {len(self._workers) + 1}"
                self._workers.append(Worker(name, self._queue, self.niceness, self.patience))
            return [worker.first_start.future for worker in self._workers]

    def stop(self) -> None:
        with self._lock:
            for worker in self._workers:
                worker.stop()
            self._workers, self._queue = [], JobQueue(self.count)

    @property
    def is_loading(self) -> bool:
        """Return whether no worker is up, and one is on its way."""
        workers = self._workers
        return not any(one.is_up for one in workers) and any(one.is_loading for one in workers)

    @property
    def seconds_since_loading(self) -> float:
        """Return for how long jobs have had no loading worker to wait for."""
        if self.is_loading:
            return 0
        since = min((one.up_since for one in self._workers if one.is_up), default=-inf)
        return time.monotonic() - since

    @property
    def seconds_down(self) -> float:
        """For how long every worker has been lost or starting."""
        since = max((worker.down_since for worker in self._workers), default=inf)
        return max(time.monotonic() - since, 0)
