"""The real server as a subprocess, and throwaway PostgreSQL and Redis, all on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
SEEDED_MANAGE = [sys.executable, str(Path(__file__).with_name("seeded_site.py"))]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return result


def site_environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
    return inherited | {name: str(value) for name, value in settings.items()}


def manage(*arguments, **settings):
    return subprocess.run(
        [*MANAGE, *map(str, arguments)],
        env=site_environment(**settings),
        stdin=subprocess.DEVNULL,
        timeout=240,
        capture_output=True,
        text=True,
        check=False,
    )


class Service:
    """A process that listens on a port, and can be killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port, self.options = free_port(), {}
        self.folder = Path(tempfile.mkdtemp(prefix="ddz-service-"))
        self.process = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self.folder, **self.options
            )
        try:
            wait_until(self._is_up, seconds=240)
        except BaseException:
            self.kill()
            raise
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.send_signal(self.stop_signal)
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Server(Service):
    awaits_bots = True  # or else it counts as started once it listens

    def __init__(self, program=MANAGE, **settings):
        super().__init__()
        self.command = [*program, "serve", "--port", str(self.port)]
        self.options = {"env": site_environment(**settings)}
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        # The tests' servers share one SQLite file, which `serve` refuses while its lock is there.
        database = self.options["env"].get("DATABASE_URL", "")
        if database.startswith("sqlite:///"):
            Path(f"{database.removeprefix('sqlite:///')}.lock").unlink(missing_ok=True)
        # A seeded server must not draw the same tickets again.
        self.options["env"]["SERVER_NAME"] = self.options["env"].get("SERVER_NAME", "") + "+"
        self._earlier_log = len(self.log) if (self.folder / "log").exists() else 0
        return super().start()

    def _is_up(self):
        has_loaded = "The bots are ready." in self.log[self._earlier_log :]
        return super()._is_up() and (has_loaded or not self.awaits_bots or not self.family[1:])

    @property
    def family(self):
        """Return the server's process, and then all that it has started."""
        process = psutil.Process(self.process.pid)
        return [process, *process.children(recursive=True)]

    @property
    def fork_server(self):
        from games.workers.process import find_fork_server  # it needs Django's settings

        return find_fork_server(psutil.Process(self.process.pid))

    @property
    def workers(self):
        """Return the processes that make the bots' moves, oldest first. Their niceness is 5."""
        server, *others = self.family
        found = []
        for process in others:
            with suppress(psutil.Error):  # it has just ended
                is_running = process.status() != psutil.STATUS_ZOMBIE
                found += [process] if is_running and process.nice() == server.nice() + 5 else []
        return sorted(found, key=psutil.Process.create_time)

    def wait_until_idle(self):
        """Returns once it has let go of every client, and finished what they had begun."""
        connections = psutil.Process(self.process.pid).net_connections
        wait_until(lambda: not any(c.raddr and c.laddr.port == self.port for c in connections()))
        # Each request goes through the event loop and a thread, behind any work that is left.
        for _ in range(3):
            time.sleep(0.02)
            with closing(HTTPConnection("127.0.0.1", self.port)) as http:
                http.request("GET", "/manifest.webmanifest")
                http.getresponse().read()


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.command = [
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]
        self.url = f"redis://127.0.0.1:{self.port}"


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # no checkpoint: the next start recovers as after a crash

    def __init__(self):
        super().__init__()
        path = os.pathsep.join(
            [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
        )
        self.programs = Path(shutil.which("initdb", path=path)).resolve().parent
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "postgres")
            self.options = {"user": "postgres"}
        initdb = [self.programs / "initdb", "-D", "data", "-U", "ddz", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.options)
        self.command = [
            self.programs / "postgres",
            "-D",
            "data",
            "-k",
            "",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
        ]
        self.url = f"postgres://ddz@127.0.0.1:{self.port}/postgres"

    def _is_up(self):
        ready = [self.programs / "pg_isready", "-q", "-d", self.url]
        return super()._is_up() and subprocess.run(ready, check=False).returncode == 0
