from django.dispatch import Signal

# Sent with `user`. A receiver returns a dict of what its feature holds on them, fit for JSON.
exporting = Signal()
