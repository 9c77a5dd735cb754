"""The command line, on a machine where the site has never run."""

import pytest

from ddzsite import __version__
from tests.support.servers import manage
from tests.support.stored import SAMPLE


@pytest.fixture
def new_site(tmp_path):
    return {"DDZ_DATA_DIR": tmp_path / "data", "DATABASE_URL": ""}


def test_the_version_and_the_help_are_our_own(new_site):
    assert manage("--version", **new_site).stdout == f"{__version__}\n"
    lines = manage("--help", **new_site).stdout.splitlines()
    described = dict(line.split(maxsplit=1) for line in lines if line.startswith("  "))
    assert {"serve", "verify", "backup", "createsuperuser"} <= described.keys()
    assert "flush" not in described
    assert "flush" in manage("help", "--commands", **new_site).stdout.split()
    assert not new_site["DDZ_DATA_DIR"].exists()


@pytest.mark.parametrize(
    "command",
    [
        ["verify", SAMPLE / "record.json"],
        ["bot", "--level", "novice"],
        ["audit", "--help"],
        ["check", "--deploy", "--fail-level", "WARNING"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_that_needs_no_database_makes_no_folder(new_site, command):
    done = manage(*command, DDZ_URL="https://ddz.example.org", **new_site)
    assert done.returncode == 0, done.stderr
    assert not new_site["DDZ_DATA_DIR"].exists()


@pytest.mark.parametrize(
    "command",
    [["createsuperuser", "--no-input", "--username", "admin"], ["audit"], ["tidy"], ["migrate"]],
    ids=lambda command: command[0],
)
def test_a_command_works_before_the_first_serve_and_keeps_its_data_private(new_site, command):
    done, folder = manage(*command, **new_site), new_site["DDZ_DATA_DIR"]
    assert (done.returncode, done.stderr) == (0, "")
    assert [path.stat().st_mode & 0o777 for path in (folder, folder / "secret_key")] == [
        0o700,
        0o600,
    ]


def test_the_day_turns_at_chinas_midnight_even_on_a_machine_with_no_zones(new_site):
    script = "from django.utils import timezone; print(timezone.localtime().utcoffset())"
    done = manage("shell", "-v0", "-c", script, PYTHONTZPATH="", DDZ_TIME_ZONE="", **new_site)
    assert done.stdout == "8:00:00\n", done.stderr


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"DDZ_THINKERS": "two"}, "DDZ_THINKERS must be a number"),
        ({"DDZ_TIME_ZONE": "Asia/Beijing"}, "DDZ_TIME_ZONE is 'Asia/Beijing'"),
        ({"DDZ_TIME_ZONE": "Asia"}, "DDZ_TIME_ZONE is 'Asia'"),
        ({"DDZ_URL": "ddz.example.org"}, "DDZ_URL must look like"),
        ({"DDZ_DATA_DIR": f"{__file__}/data"}, "Not a directory"),
        ({"DATABASE_URL": f"sqlite:///{__file__}/db"}, "can't use the database"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(new_site, setting, message):
    done = manage("audit", **new_site | setting)
    assert (done.returncode, done.stderr.count("\n"), message in done.stderr) == (1, 1, True)
