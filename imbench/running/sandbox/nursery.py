"""The warm process that workers are forked from, so that none spends seconds on imports.

It takes the descriptor of a socket. Each request brings a new worker's channel, lifeline and
output, or none, and names the earlier workers whose process ids may be given up.
"""

import ctypes
import faulthandler
import os
import pickle
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection

import psutil

# None of them starts a thread, which a fork would lose.
PRELOADED = ("imbench.running.sandbox.serving", "scipy.optimize")
IDLE_SECONDS = 600
PR_SET_CHILD_SUBREAPER = 36


def main(requests: socket.socket) -> None:
    for name in PRELOADED:
        import_module(name)
    details = Connection(os.dup(requests.fileno()))
    while details.poll(IDLE_SECONDS):
        knock, descriptors, *_ = socket.recv_fds(requests, 1, 3)
        if not knock:
            return
        ended, *surroundings = pickle.loads(details.recv_bytes())
        for watchdog in ended:
            with suppress(ChildProcessError):
                os.waitpid(watchdog, 0)
        if descriptors and not os.fork():
            requests.close()
            details.close()
            _become_worker(descriptors, *surroundings)
        for descriptor in descriptors:
            os.close(descriptor)


def kill_family(leader: int) -> None:
    """Kill a session leader's descendants, whatever their group, and then its process group."""
    with suppress(psutil.Error):
        for child in psutil.Process(leader).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def _become_worker(
    descriptors: list[int], folder: str, path: list[str], environment: dict[str, str]
) -> None:
    """Never returns. The worker is in its coordinator's present folder, with its variables."""
    from imbench.running.sandbox.serving import serve

    try:
        os.setsid()
        for stream in (1, 2):
            os.dup2(descriptors[2], stream)
        os.chdir(folder)
        sys.path[:] = path
        os.environ.clear()
        os.environ.update(environment)
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        channel: Connection = Connection(descriptors[0])
        # An interrupt from outside must end the process, not be taken for the method's exception.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        _leave_watchdog(Connection(descriptors[1]), channel)
        # A crash prints where it happened, and so does a hang once the supervisor asks.
        faulthandler.enable()
        faulthandler.register(signal.SIGUSR1)
        serve(channel)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
    finally:
        os._exit(1)


def _leave_watchdog(lifeline: Connection, channel: Connection) -> None:
    """Return in a new process, while this one stays behind as its watchdog.

    The watchdog kills the whole family once the worker dies or the supervisor's end of the
    lifeline closes. A thread of the worker could not: a crash, or native code that hangs while
    holding the GIL, would stop it too.
    """
    if sys.platform == "linux":
        # Orphans, such as a crashed worker's solver, then stay among this process's descendants.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    lifeline.send(os.getpid())
    if not (worker := os.fork()):
        lifeline.close()
        return
    try:
        channel.close()
        signal.signal(signal.SIGUSR1, lambda number, _: os.kill(worker, number))
        threading.Thread(target=_outlive_nobody, args=[lifeline], daemon=True).start()
        while (ended := os.wait())[0] != worker:
            pass
        lifeline.send(os.waitstatus_to_exitcode(ended[1]))
    finally:
        kill_family(os.getpid())


def _outlive_nobody(lifeline: Connection) -> None:
    lifeline.poll(None)
    kill_family(os.getpid())


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])))
