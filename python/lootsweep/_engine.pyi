from collections.abc import Iterator
from typing import Any, final

from typing_extensions import Self

from ._request import Value

__all__ = [
    "VERSION",
    "Batch",
    "Cache",
    "Failure",
    "Job",
    "Keyword",
    "Note",
    "close_streams",
    "commands",
    "export",
    "export_lazily",
    "run_command_line",
]

VERSION: str

class Failure(Exception):
    """Its arguments are those of a `lootsweep.Error`."""

@final
class Keyword:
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
    @property
    def is_input(self) -> bool: ...
    @property
    def choices(self) -> list[str]: ...

@final
class Note:
    """Something said beside the rows, with keywords for its flags."""

    @property
    def is_warning(self) -> bool: ...
    @property
    def message(self) -> str: ...
    @property
    def line(self) -> str: ...

@final
class Cache:
    """The game that was last loaded."""

    def __new__(cls) -> Self: ...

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

    def __new__(cls, command: str, keywords: list[tuple[str, Value]], cache: Cache) -> Self: ...
    def wait(self, seconds: float) -> Note | Batch | int | None:
        """The next note or batch, at last the exit status, or None if nothing came in time. It releases the GIL."""
    def progress(self) -> tuple[int, int, str]:
        """How much of the present pass is done, of how much, of what."""
    def stop(self) -> None: ...

def close_streams() -> None: ...
def commands() -> list[tuple[str, list[Keyword]]]: ...
def export(like: Batch, batches: list[Batch], requested: object) -> object: ...
def export_lazily(like: Batch, batches: Iterator[Batch | None], requested: object) -> object: ...
def run_command_line(arguments: list[str]) -> int: ...
