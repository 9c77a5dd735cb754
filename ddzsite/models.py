from django.db import models


class KeyFingerprint(models.Model):
    """One row, which says which secret key this database belongs to, without revealing it."""

    digest = models.CharField(max_length=64)
