"""A clock for timing work that may be paused, on a machine that is serving a whole class."""

import sys
import time

# A thread's own processor time leaves out other visitors' work, but on Windows it ticks too slowly.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time
