from collections.abc import Iterator
from typing import Any, final

from typing_extensions import Self

__all__ = ["VERSION", "Batch", "Failure", "Flag", "Job", "export", "export_lazily", "flags", "run_command_line"]

VERSION: str

class Failure(Exception):
    """Its arguments are an error's kind and its message."""

@final
class Flag:
    """An argument of a command."""

    @property
    def name(self) -> str: ...
    @property
    def help(self) -> str: ...
    @property
    def is_positional(self) -> bool: ...
    @property
    def value_name(self) -> str | None:
        """Such as FILE or RANGE; None for a switch."""
    @property
    def repeats(self) -> bool: ...

@final
class Batch:
    """Some rows of a table."""

    def __new__(cls, columns: list[tuple[str, str, list[Any]]]) -> Self: ...
    def __len__(self) -> int: ...
    def columns(self) -> list[tuple[str, str]]:
        """Each one's name, and its type: int, float or str."""
    def values(self, column: int, start: int, stop: int) -> list[Any]: ...

@final
class Job:
    """A command, which starts at once on threads of its own."""

    def __new__(cls, words: list[str]) -> Self: ...
    def wait(self, seconds: float) -> str | Batch | int | None:
        """The next note or batch, at last the exit status, or None if nothing came in time. It releases the GIL."""
    def progress(self) -> tuple[int, int, str]:
        """How much of the present pass is done, of how much, of what."""
    def stop(self) -> None: ...

def flags(command: str) -> list[Flag]: ...
def export(like: Batch, batches: list[Batch]) -> object: ...
def export_lazily(like: Batch, batches: Iterator[Batch]) -> object: ...
def run_command_line(arguments: list[str]) -> int: ...
