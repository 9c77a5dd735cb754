from django.db import models

from games.models import Game


class LessonGame(models.Model):
    """Says which lesson a game is. Having finished such a game is having done the lesson."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="lesson")
    name = models.CharField(max_length=16)

    class Meta:
        app_label = "games"
