from django.db import connection

from tests.benchmarks import chaos


def test_a_short_chaos_run_loses_and_doubles_nothing():
    postgres = connection.vendor == "postgresql"
    report = chaos.run(games=24, kills=3, worker_faults=2, seed=1, postgres=postgres, players=6)
    assert "3 kills" in report
    assert "2 stopped or killed workers" in report
    assert report.endswith("scores agree with the logs.")
