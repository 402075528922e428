"""Settings of the interpreter and the allocator that suit a long-running bot."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def tune() -> None:
    """Call once everything is imported, and before any thread is started."""
    gc.collect()
    gc.freeze()  # modules never become garbage
    # By default, interactions in flight are enough to set off one collection after another.
    gc.set_threshold(10_000, 2, 2)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # A heap for each thread costs 6 MB, and buys nothing while they share the GIL.
        mallopt(_M_ARENA_MAX, 1)
        # Buffers for sockets and pictures are reused; those of a large file go back to the system.
        mallopt(_M_MMAP_THRESHOLD, 2**19)
        mallopt(_M_TRIM_THRESHOLD, 2**20)
