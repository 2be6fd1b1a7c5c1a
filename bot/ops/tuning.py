"""Keeps the serving process's pauses short."""

import gc
import sys

SWITCH_SECONDS = 0.001


def keep_pauses_short() -> None:
    """Call once, when all that lasts as long as the process is loaded."""
    # A vote waits for the GIL many times while a thread builds indexes or works out verdicts.
    sys.setswitchinterval(SWITCH_SECONDS)
    # A full collection stops the process, and half of its time would go on the libraries.
    gc.freeze()
