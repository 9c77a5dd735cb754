"""Benchmarks and long checks. Each runs as `python -m tests.tools.NAME`, on loopback only."""
