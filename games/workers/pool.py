"""Feeds a queue of jobs to worker processes, and replaces those that die or hang.

The standard library's pools can't do this: they give a job no deadline, and one death fails
every job that is waiting.
"""

import logging
import os
import time
from bisect import insort
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil, inf
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from operator import attrgetter
from threading import Condition, Event, Lock, Thread
from typing import Any, TypeVar

import psutil

from .process import Reply, find_fork_server, release_memory, start_process

logger = logging.getLogger(__name__)
T = TypeVar("T")

MOST_ATTEMPTS = 2  # a job that two workers were lost on may be what ends them
HEARTBEAT_SECONDS = 2  # so that a lost worker is mostly found before a player needs it
WATCH_SECONDS = 0.25
# Seconds that a loading worker may get no CPU. A slow disk or a busy machine can starve it for a
# while, and its replacement would only have to begin again.
LOADING_PATIENCE = 60


class WorkerError(Exception):
    """A job raised an exception, or its workers kept being lost."""


@dataclass
class Job:
    call: Callable[[], Any]
    asker: Hashable = None
    future: Future[Any] = field(default_factory=Future)
    attempts: int = 0
    rank: int = 0  # how many of its asker's jobs were queued when it came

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
    """Queues jobs fairly: one asker's many jobs wait behind another's first."""

    def __init__(self, batch_size: int) -> None:
        self.takers, self._batch_size = 0, batch_size
        self._jobs: deque[Job] = deque()
        self._changed = Condition()

    def put(self, job: Job) -> None:
        with self._changed:
            if job.asker is not None:
                job.rank = sum(one.asker == job.asker for one in self._jobs)
            insort(self._jobs, job, key=attrgetter("rank"))
            self._changed.notify()

    def put_back(self, jobs: deque[Job]) -> None:
        """Queue jobs again, first. Drop cancelled ones, which pile up while no worker can start."""
        with self._changed:
            self._jobs = deque(job for job in (*jobs, *self._jobs) if not job.future.done())
            self._changed.notify_all()

    def take(self) -> deque[Job]:
        """Return one worker's share of the jobs as a batch, so that it never idles between them."""
        with self._changed:
            self._changed.wait_for(lambda: self._jobs, HEARTBEAT_SECONDS)
            share = min(ceil(len(self._jobs) / self.takers), self._batch_size)
            jobs = [self._jobs.popleft() for _ in range(share)]
        return deque(job for job in jobs if not job.future.done())


@dataclass
class Wait:
    """Times the wait for one reply by the worker's CPU, so that a busy machine gets none killed."""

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
    """A worker runs one process after another, with a thread to feed it and a watchdog."""

    def __init__(self, name: str, queue: JobQueue, pool: "Pool") -> None:
        self.name, self._queue = name, queue
        self._niceness, self._patience, self._gather = pool.niceness, pool.patience, pool.gather
        self.first_start = Job(os.getpid)
        self.down_since = time.monotonic()  # or infinity, while it is up
        self.up_since = inf
        self._failed_loads = 0  # in a row
        self._wait: Wait | None = None
        self._stopping = Event()
        self._process: BaseProcess | None = None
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
        with suppress(psutil.Error):
            if (self._process or self._wait) and (process := self._watched()):
                process.kill()

    def _feed(self) -> None:
        while not self._stopping.is_set():
            jobs: deque[Job] = deque()
            try:
                with self._load() as pipe:
                    while not self._stopping.is_set():
                        jobs = self._queue.take() or deque([Job(release_memory)])  # the heartbeat
                        self._run(pipe, jobs)
            except Exception as error:
                if not self._stopping.is_set():
                    logger.error("%s was lost, and is being replaced: %r", self.name, error)
            self._reap(jobs)
            self._stopping.wait(0 if jobs else 1)  # one that can't start must not spin

    def _load(self) -> Connection:
        """Start a process, and return its pipe once it has loaded the bots."""
        self._wait = Wait(LOADING_PATIENCE, most_cpu_seconds=inf)  # compiling may take minutes
        pipe, far_end = Pipe()
        with far_end:
            self._process = start_process(far_end, self._niceness)
        reply: Reply = pipe.recv()
        self._wait = None
        self.first_start.finish(reply)
        if reply.failure:
            raise WorkerError(reply.failure)
        self.up_since, self.down_since, self._failed_loads = time.monotonic(), inf, 0
        return pipe

    def _run(self, pipe: Connection, jobs: deque[Job]) -> None:
        """Send a batch, and remove each job from it as it is answered."""
        self._wait = Wait(self._patience, self._patience)
        pipe.send([job.call for job in jobs])
        time.sleep(self._gather)
        while jobs:
            reply: Reply = pipe.recv()
            self._wait = Wait(self._patience, self._patience)
            jobs.popleft().finish(reply)
        self._wait = None

    def _reap(self, unanswered: deque[Job]) -> None:
        """End the lost process, and queue its unanswered jobs again."""
        if not self.is_up:
            self._failed_loads += 1
        self._wait, self.down_since = None, min(self.down_since, time.monotonic())
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
        self.first_start.note_lost_worker()
        if unanswered:
            unanswered[0].note_lost_worker()
        self._queue.put_back(unanswered)

    def _watch(self) -> None:
        """Kill a hung process. That frees the feeding thread, whatever it is blocked on."""
        while not self._stopping.wait(WATCH_SECONDS):
            with suppress(psutil.Error):  # it has ended, as the feeding thread will find
                if (wait := self._wait) is None or (process := self._watched()) is None:
                    continue
                if wait.is_hopeless(sum(process.cpu_times()[:2])):
                    logger.error("%s has hung for %s s", self.name, wait.most_idle_seconds)
                    self._wait = None
                    process.kill()

    def _watched(self) -> psutil.Process | None:
        """Return the process that is being waited for, which before the fork is the fork server."""
        if process := self._process:
            return psutil.Process(process.pid)
        return find_fork_server(psutil.Process())


class Pool:
    """Runs jobs in workers that start on demand. A job may run or stall for `patience` seconds.

    A batch that has been sent can't be cancelled or overtaken, so long jobs go one at a time.
    """

    gather: float = 0  # seconds for which answers collect, so that they wake the server together

    def __init__(
        self, name: str, count: int, niceness: int, patience: float, batch_size: int = 50
    ) -> None:
        self.name, self.count, self.niceness, self.patience = name, count, niceness, patience
        self._batch_size = batch_size
        self._queue = JobQueue(batch_size)
        self._workers: list[Worker] = []
        self._lock = Lock()

    def submit(self, call: Callable[[], T], asker: Hashable = None) -> Future[T]:
        """Queue `call`, which must be picklable. Cancelling the future withdraws it."""
        self.start()
        job = Job(call, asker)
        self._queue.put(job)
        return job.future

    def start(self) -> list[Future[None]]:
        """Start the workers, and return a future for each that is done once it has loaded."""
        with self._lock:
            self._queue.takers = self.count
            while len(self._workers) < self.count:
                name = f"{self.name} {len(self._workers) + 1}"
                self._workers.append(Worker(name, self._queue, self))
            return [worker.first_start.future for worker in self._workers]

    def stop(self) -> None:
        with self._lock:
            for worker in self._workers:
                worker.stop()
            self._workers, self._queue = [], JobQueue(self._batch_size)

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
    def down_since(self) -> float:
        """Return since when every worker has been lost or loading, or infinity if one is up."""
        return max((worker.down_since for worker in self._workers), default=inf)
