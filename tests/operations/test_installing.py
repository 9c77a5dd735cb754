"""The site as docs/deployment.md installs it."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

from tests.support.servers import site_environment

ROOT = Path(__file__).parents[2]
DEPLOYMENT = (ROOT / "docs/deployment.md").read_text()
COMPILE_AFTER_A_COMMAND = """
from ddzsite.cli import main; main()
from games.bots.fast import hands; hands.size(hands.DECK)
"""


def test_pip_admits_just_the_pythons_that_the_docs_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    oldest, *_, newest = SpecifierSet(project["requires-python"]).filter(
        f"3.{minor}" for minor in range(30)
    )
    for text in (DEPLOYMENT, (ROOT / "README.md").read_text()):
        assert f"Python {oldest} to {newest}" in text


def test_under_the_documented_unit_compiled_code_is_kept(tmp_path):
    """`tmp_path` stands in for the machine, on which only the unit's own folder can be written."""
    install, state = tmp_path / "opt", tmp_path / "var/lib/ddz"
    for package in ("accounts", "ddzsite", "games"):
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / package, install / package, ignore=skipped)
    (install / "static").mkdir()
    state.mkdir(parents=True)
    for folder in [tmp_path, *tmp_path.rglob("*/")]:
        folder.chmod(0o700 if folder == state else 0o500)
    unit = {name: tmp_path / path for name, path in re.findall(r"([A-Z_]+)=/(var\S*)", DEPLOYMENT)}
    bare = {"HOME": tmp_path, "XDG_CACHE_HOME": tmp_path, "NUMBA_CACHE_DIR": "", "DATABASE_URL": ""}
    # Root heeds a folder's mode only once it has given up its powers.
    powerless = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    command = [*powerless, sys.executable, "-c", COMPILE_AFTER_A_COMMAND, "audit"]
    subprocess.run(command, cwd=install, env=site_environment(**bare | unit), check=True)
    assert list(state.rglob("*.nbc"))
