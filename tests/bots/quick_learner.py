"""A learner with small batches, for another process, which no monkeypatch would reach."""

from games.training import learner


class QuickLearner(learner.Learner):
    def learn_batch(self, done):
        learner.DEALS_A_BATCH = 64
        return super().learn_batch(done)
