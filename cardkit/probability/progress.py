"""A progress bar that appears only when a run turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

PATIENCE = 1.0  # seconds


@contextmanager
def progress_bar(
    total: int, unit: str = "trial", show: bool | None = None
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount of work done.

    With show=None the bar appears after a second, in a notebook or a terminal but not in a log.

    >>> with progress_bar(3, "game") as advance:
    ...     for game in range(3):
    ...         advance(1)
    """
    ipython = sys.modules.get("IPython")
    notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    wanted = (notebook or bool(sys.stderr and sys.stderr.isatty())) if show is None else show
    due, done = monotonic() + (0 if show else PATIENCE), 0
    bar: Any = None

    def advance(amount: int = 1) -> None:
        nonlocal bar, done
        done += amount
        if bar is not None:
            bar.update(amount)
        elif wanted and monotonic() >= due:
            from tqdm import tqdm

            if sys.platform == "emscripten":
                tqdm.monitor_interval = 0  # or it warns that a browser has no threads
            into = _Line() if notebook else sys.stderr
            bar = tqdm(total=total, initial=done, unit=unit, leave=False, file=into, ncols=80)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()


class _Line:
    """One line of a cell's output, written over and over.

    A widget would leave its state in the notebook, and nbgrader fails a cell that uses stderr.
    """

    encoding = "utf-8"
    handle: Any = None

    def write(self, text: str) -> None:
        from IPython.display import DisplayHandle

        shown = {"text/plain": text.strip()}
        if self.handle is None:
            self.handle = DisplayHandle()  # type: ignore[no-untyped-call]
            self.handle.display(shown, raw=True)
        else:
            self.handle.update(shown, raw=True)

    def flush(self) -> None:
        pass
