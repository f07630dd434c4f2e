"""Holds back the signals that would end this process, over work that must be tidied up."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDING = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]


@contextmanager
def signals_deferred(notify: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Within the block such a signal only calls `notify`. It takes effect when the block ends."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        notify()

    heeded = [s for s in ENDING if signal.getsignal(s) not in (signal.SIG_IGN, None)]
    handlers = {s: signal.signal(s, note) for s in heeded}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
