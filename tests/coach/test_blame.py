from tests.benchmarks.coach import flagged_endings


def test_a_guess_at_the_unseen_cards_does_not_excuse_giving_up_a_sure_win():
    seen, flagged = flagged_endings(120)
    assert seen["blunders"] > 50
    assert flagged["blunders"] >= 0.9 * seen["blunders"]
    assert flagged["best plays"] < 0.03 * seen["best plays"]
