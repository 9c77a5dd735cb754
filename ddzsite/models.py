from django.db import models


class KeyFingerprint(models.Model):
    """Records in one row which secret key this database belongs to, without revealing it."""

    digest = models.CharField(max_length=64)
