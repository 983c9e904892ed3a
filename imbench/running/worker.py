"""The entry point of a worker process: ``python -m imbench.running.worker CHANNEL LIFELINE``."""

import faulthandler
import os
import signal
import sys
from multiprocessing.connection import Connection

from imbench.running.watchdog import start_watchdog


def main(channel: int, lifeline: int) -> None:
    start_watchdog(lifeline, channel)
    os.set_inheritable(channel, False)
    # A crash prints where it happened, and so does a hang once the supervisor asks.
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1)
    # Imported after the fork, which keeps the watchdog small.
    from imbench.running.serving import serve

    serve(Connection(channel))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
