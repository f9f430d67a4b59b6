"""One run of a command: its files, its batches, its warnings and its progress."""

import inspect
import os
import tempfile
import warnings
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path

from . import _engine
from ._documents import Document
from ._errors import Warning
from ._keywords import FILE_VALUES, Call, flags_of, with_moves_joined, words_of
from ._messages import Messages
from ._progress import Bar

# How long Ctrl-C may go unnoticed.
POLL_SECONDS = 0.05


def warn(message: str) -> None:
    """It is blamed on the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Warning, stacklevel=level)


def prepared(call: Call, cleanup: ExitStack) -> tuple[list[str], Messages]:
    """The command's words, once each frame is in a temporary file."""
    texts: dict[str, list[str]] = {}
    frames, paths = {}, {}
    for keyword, values in with_moves_joined(call.keywords).items():
        for value in values:
            if isinstance(value, Document):
                # A shop with no slot column takes its slot from the file's name.
                path = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), keyword + value.suffix)
                path.write_text(value.text, encoding="utf-8")
                frames[str(path)] = keyword
                value = str(path)
            elif flags_of(call.command)[keyword].value_name in FILE_VALUES:
                paths[value] = keyword
            texts.setdefault(keyword, []).append(value)
    return words_of(call.command, texts), Messages(frames, paths)


class Run:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.process = os.getpid()
        self.notes: list[str] = []
        self.exit_code = 0

    def batches(self, is_streamed: bool) -> Generator[_engine.Batch, None, None]:
        """There is at least one. The work stops when the generator is closed, as it is by Ctrl-C."""
        with ExitStack() as cleanup:
            words, messages = prepared(self.call, cleanup)
            job = _engine.Job(words)
            cleanup.callback(job.stop)
            bar = Bar(job, is_quiet=bool(self.call.keywords.get("quiet")))
            cleanup.callback(bar.clear)
            while True:
                try:
                    event = job.wait(POLL_SECONDS)
                except _engine.Failure as failure:
                    raise messages.error(*failure.args) from None
                if isinstance(event, int):
                    self.exit_code = event
                    return
                if isinstance(event, str):
                    bar.clear()
                    self._take_note(messages.reworded(event)[0])
                elif event is not None:
                    if is_streamed:
                        bar.clear()
                    yield event
                bar.update()

    def _take_note(self, line: str) -> None:
        self.notes.append(line)
        if line.startswith("warning: "):
            warn(line.removeprefix("warning: "))
