"""The fork server imports this module, and so loads the bots. Nothing else may import it."""

import gc
import os
import signal
import sys
import time

from .process import load, release_memory

COMPILING_SECONDS = 8  # of CPU. Loading code that is already compiled takes a fraction of this.

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
if load().failure:
    load.cache_clear()  # each worker then tries for itself, and reports its own failure
elif time.process_time() > COMPILING_SECONDS and "DDZ_COMPILED" not in os.environ:
    # The compiler keeps 200 MB. So start afresh, once, from the code that it has now cached.
    os.execve(sys.executable, sys.orig_argv, os.environ | {"DDZ_COMPILED": "1"})
gc.collect()
release_memory()
gc.freeze()  # or a worker's collections would write to the shared pages, and so copy them
