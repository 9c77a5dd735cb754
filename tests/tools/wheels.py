"""Checks that on Macs and Windows, installing the project compiles nothing. Needs uv.

pip takes the newest release that fits, even one without a wheel, and `pip download --platform`
reads markers as this machine's. So uv picks each platform's releases, and pip fetches their wheels.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[2] / "pyproject.toml"
PLATFORMS = {
    "x86_64-apple-darwin": "macosx_13_0_x86_64",
    "aarch64-apple-darwin": "macosx_14_0_arm64",
    "x86_64-pc-windows-msvc": "win_amd64",
}


def lacks_a_wheel(platform, python, folder):
    pick = [sys.executable, "-m", "uv", "pip", "compile", PROJECT, "--no-annotate", "--no-header"]
    pick += ["--extra=postgres", f"--python-platform={platform}", f"--python-version={python}"]
    releases = subprocess.check_output([*pick, "--quiet"], text=True).split()
    fetch = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    fetch += [f"--platform={PLATFORMS[platform]}", f"--python-version={python}", f"--dest={folder}"]
    status = subprocess.call([*fetch, *releases])
    print(f"{platform}, Python {python}: {'FAILED' if status else f'{len(releases)} wheels'}")
    return bool(status)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", nargs="+", default=["3.11", "3.12", "3.13"])
    pythons = parser.parse_args().python
    with tempfile.TemporaryDirectory() as folder:
        failures = [lacks_a_wheel(one, python, folder) for one in PLATFORMS for python in pythons]
    sys.exit(any(failures))
