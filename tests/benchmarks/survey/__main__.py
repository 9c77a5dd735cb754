import argparse
import logging
import os
import sys
from collections import defaultdict
from random import Random
from statistics import median

from tests.benchmarks import survey
from tests.support.site import set_up_site

PARTS = ("pages", "sockets", "commands")


def report(title, timings):
    """Print the median of each kind of timing, the slowest first."""
    by_name = defaultdict(list)
    for name, cpu, wall in timings:
        by_name[name].append((cpu, wall))
    rows = [(*map(median, zip(*times, strict=True)), name) for name, times in by_name.items()]
    print(f"\n{'CPU ms':>8} {'wall ms':>8}  {title}")
    for cpu, wall, name in sorted(rows, reverse=True):
        print(f"{1000 * cpu:8.1f} {1000 * wall:8.1f}  {name}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=survey.__doc__.splitlines()[0])
    parser.add_argument("site", choices=["new", "large"])
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    parser.add_argument("--runs", type=int, default=5, help="of each page")
    parser.add_argument("--database", default="", help="an empty one's URL; by default, SQLite")
    options = parser.parse_args()
    os.environ["DDZ_RATE_SCALE"] = "1000"
    set_up_site(options.database)
    logging.disable(logging.WARNING)
    from . import commands, pages, sites, sockets  # they need Django

    if missing := pages.missing() | sockets.missing() | commands.missing():
        sys.exit(f"the survey lacks {', '.join(sorted(missing))}")
    print(f"A {options.site} site, with --seed {options.seed}", flush=True)
    site = sites.Site(options.seed, is_large=options.site == "large")
    parts = options.only or PARTS
    if "pages" in parts:
        report("Pages", pages.timings(site, options.runs))
    if "sockets" in parts:
        report("Socket commands", sockets.timings(site))
    if "commands" in parts:
        report("Commands", commands.timings(site))
    if "pages" in parts:
        report("What can be done only once", pages.timings_of(pages.starting_over, site))


main()
