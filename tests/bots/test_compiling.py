"""Where compiled code is kept, and that it stays within its arrays."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DECK_SIZE = "from games.bots.fast import hands; print(hands.size(hands.DECK))"
MAY_PASS = "from games.bots.fast import moves; print(moves.can_follow(0, 1, 0))"


def python(*arguments, folder=ROOT, **settings):
    inherited = {name: value for name, value in os.environ.items() if "NUMBA_" not in name}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=inherited | {name: str(value) for name, value in settings.items()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture
def install(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__", "*.npz")
    for package in ("bots", "engine"):
        shutil.copytree(ROOT / "games" / package, tmp_path / "games" / package, ignore=skipped)
    (tmp_path / "games/__init__.py").touch()
    return tmp_path


def test_the_chosen_cache_is_used_and_follows_a_change_in_another_file(install):
    cache, hands = install / "cache", install / "games/bots/fast/hands.py"
    assert python("-c", MAY_PASS, folder=install, NUMBA_CACHE_DIR=cache) == "False"
    assert list(cache.glob("*/moves.*can_follow*.nbc"))
    assert not list((install / "games").rglob("*.nbc"))
    hands.write_text(hands.read_text().replace("& GUARD == GUARD", "& GUARD != GUARD"))
    assert python("-c", MAY_PASS, folder=install, NUMBA_CACHE_DIR=cache) == "True"


def test_an_install_with_nowhere_to_write_still_runs(install):
    # A file in a folder's place stops even root.
    blocked = install / "games/bots/fast/__pycache__"
    blocked.touch()
    assert python("-c", DECK_SIZE, folder=install, HOME=blocked, XDG_CACHE_HOME=blocked) == "54"


def test_no_compiled_code_steps_outside_an_array(tmp_path):
    report = python("-m", "tests.bots.exercise", NUMBA_BOUNDSCHECK=1, NUMBA_CACHE_DIR=tmp_path)
    assert report == "bounds are checked, and none was overstepped"
