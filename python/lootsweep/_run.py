"""One run of a command: its batches, its warnings and its progress."""

import inspect
import os
import warnings
from collections.abc import Generator

from . import _engine
from ._errors import Error, Warning
from ._progress import Bar
from ._request import Call

# How long Ctrl-C may go unnoticed.
POLL_SECONDS = 0.05


def warn(message: str) -> None:
    """It is blamed on the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Warning, stacklevel=level)


class Run:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.process = os.getpid()
        self.notes: list[str] = []
        # The notes that have not been shown as warnings.
        self.remarks: list[str] = []
        self.exit_code = 0

    def batches(self, is_streamed: bool) -> Generator[_engine.Batch | None, None, None]:
        """At least one batch, and None now and then. The work stops when the generator is closed, as by Ctrl-C."""
        job = _engine.Job(self.call.command, self.call.request(), self.call.cache)
        bar = Bar(job, is_quiet=bool(self.call.keywords.get("quiet")))
        try:
            while not isinstance(event := job.wait(POLL_SECONDS), int):
                if isinstance(event, _engine.Note):
                    bar.clear()
                    self._take(event)
                else:
                    if is_streamed and event is not None:
                        bar.clear()
                    yield event
                bar.update()
            self.exit_code = event
        except _engine.Failure as failure:
            raise Error(*failure.args) from None
        finally:
            job.stop()
            bar.clear()

    def _take(self, note: _engine.Note) -> None:
        self.notes.append(note.line)
        if note.is_warning:
            warn(note.message)
        else:
            self.remarks.append(note.line)
