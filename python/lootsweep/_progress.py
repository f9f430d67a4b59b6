"""A line of progress in a terminal or a notebook, which appears only once a run has proved long."""

import sys
import time

from . import _engine

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1
BAR_WIDTH = 30


def is_watched() -> bool:
    return sys.stderr is not None and ("ipykernel" in sys.modules or sys.stderr.isatty())


class Bar:
    def __init__(self, job: _engine.Job, is_quiet: bool) -> None:
        self._job = job
        self._is_quiet = is_quiet
        self._width = 0
        self._due = time.monotonic() + QUIET_SECONDS

    def update(self) -> None:
        if self._is_quiet or time.monotonic() < self._due or not is_watched():
            return
        done, total, unit = self._job.progress()
        share = min(done / total, 1) if total else 0
        bar = "#" * int(share * BAR_WIDTH)
        self._draw(f"[{bar:{BAR_WIDTH}}] {share:4.0%} of {total:,} {unit}" if total else "working")
        self._due = time.monotonic() + REDRAW_SECONDS

    def clear(self) -> None:
        """It then stays away until the work has again been long."""
        if self._width:
            self._draw("")
        self._due = time.monotonic() + QUIET_SECONDS

    def _draw(self, line: str) -> None:
        print(f"\r{line:{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)
