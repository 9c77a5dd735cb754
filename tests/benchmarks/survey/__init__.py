"""Times every page, socket command and `ddz` command, on a new site or a large one.

    python -m tests.benchmarks.survey new|large [--only pages] [--seed N]

Inputs are drawn from the seed, which is new for each run. A feature joins by adding its addresses
to `pages.py`, and its commands to `sockets.py` or `commands.py`; a test fails until it has.
"""
