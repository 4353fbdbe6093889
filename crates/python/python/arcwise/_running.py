"""Long calls run on a thread of their own, because Python handles Ctrl-C only between bytecodes.

The caller waits in Python. On any exception it cancels the run, and does not wait long for it.
"""

import atexit
import contextvars
import ctypes
import os
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from . import _arguments, _native

T = TypeVar("T")

POLL_SECONDS = 0.05
"""The longest wait in one call, for systems on which a signal does not end a wait."""

GRACE_SECONDS = 0.2
"""How long a cancelled run is waited for. A user's function may be in a call of any length."""

MOST_THREADS = 1024


class Search:
    """How one call is to search."""

    def __init__(
        self, strategy: str = "auto", timeout: float | None = None, threads: int = 0
    ) -> None:
        if not isinstance(strategy, str):
            raise TypeError(f"a strategy is a name, such as 'learn:seed=1', not {strategy!r}")
        _native.validate_strategy(strategy)
        self.run = _native.Run()
        self.strategy = strategy
        self.timeout = _arguments.seconds(timeout, "the timeout")
        self.threads = _arguments.integer(threads, "threads", 0, MOST_THREADS)


class Worker(Generic[T]):
    """Does `work` in the background. `wake` must free it from any wait of its own."""

    def __init__(
        self, run: _native.Run, work: Callable[[], T], wake: Callable[[], None] = lambda: None
    ) -> None:
        self._run, self._wake = run, wake
        self._done = threading.Event()
        self._value: T
        self._error: BaseException | None = None
        context = contextvars.copy_context()
        self._thread = threading.Thread(
            target=context.run, args=(self._perform, work), name="arcwise", daemon=True
        )

    def _perform(self, work: Callable[[], T]) -> None:
        try:
            self._value = work()
        except BaseException as error:  # noqa: BLE001 (`result` raises it)
            self._error = error
        finally:
            _busy.discard(self)
            self._done.set()

    def start(self) -> None:
        _busy.add(self)
        if _exiting.is_set() and threading.current_thread() is not threading.main_thread():
            self._run.cancel()
        self._thread.start()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        self._run.cancel()
        self._wake()

    def stop(self) -> None:
        self.cancel()
        if self.is_alive() and not self._done.wait(GRACE_SECONDS):
            # A user's function is still running, and no signal reaches its thread.
            for thread in self._run.calling_threads():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(SystemExit)
                )
            self._done.wait(GRACE_SECONDS)

    def result(self) -> T:
        """Waits for the work, and gives what it returned or raised."""
        while not self._done.wait(POLL_SECONDS):
            if not self.is_alive() and not self._done.is_set():
                raise RuntimeError("a search does not carry over into a forked process")
        if self._error is not None:
            raise self._error
        return self._value


def interruptibly(run: _native.Run, work: Callable[[], T]) -> T:
    """The result of `work`, which must end soon after `run` is cancelled."""
    worker = Worker(run, work)
    try:
        worker.start()
        return worker.result()
    except BaseException:
        worker.stop()
        raise


_busy: set[Worker[Any]] = set()
_exiting = threading.Event()


@atexit.register
def _stop_all() -> None:
    # A thread that is in Python code when the interpreter ends is unwound, which Rust cannot bear.
    _exiting.set()
    workers = list(_busy)
    for worker in workers:
        worker.cancel()
    for worker in workers:
        worker.stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_busy.clear)
