"""Several sandboxes on this machine, each watched by a thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

from imbench.running.sandbox.supervisor import Sandbox
from imbench.running.shipping import Shipment

Result = TypeVar("Result")


class SandboxPool:
    """The sandbox that was used last is used first, so that no more workers start than need to."""

    def __init__(self, shipment: Shipment, size: int) -> None:
        self._supervisors = ThreadPoolExecutor(size)
        self._idle: LifoQueue[Sandbox] = LifoQueue()
        for _ in range(size):
            self._idle.put(Sandbox(shipment))

    def submit(self, work: Callable[[Sandbox], Result]) -> Future[Result]:
        def with_a_sandbox() -> Result:
            sandbox = self._idle.get()
            try:
                return work(sandbox)
            finally:
                self._idle.put(sandbox)

        return self._supervisors.submit(with_a_sandbox)

    def close(self) -> None:
        """Waits for the work that has begun, which the caller should have told to stop."""
        self._supervisors.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()
