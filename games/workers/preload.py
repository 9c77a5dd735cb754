"""The fork server imports this module, and so loads the bots. Nothing else may import it."""

import gc
import signal

from .process import load

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
if load().failure:
    load.cache_clear()  # each worker then tries for itself, and reports its own failure
gc.collect()
gc.freeze()  # or a worker's collections would write to the shared pages, and so copy them
