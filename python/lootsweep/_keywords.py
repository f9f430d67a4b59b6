"""Keywords as the words of a command line. The commands themselves say which flags there are."""

import difflib
import functools
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral
from typing import Any

from . import _engine
from ._documents import Document, move_list, number_text, plain, sheet
from ._errors import Error, refusal

COMMANDS = (
    "sweep bosses",
    "sweep potions",
    "fight",
    "tactics",
    "plan",
    "loadouts",
    "frontier",
    "best",
    "items",
    "tune",
    "check",
    "diff",
)
MOVE_LISTS = ("moves", "boss_moves")
FILE_VALUES = ("FILE", "OLD", "NEW")

Values = tuple[str | Document, ...]
"""One for each time that a flag is given. A switch has an empty text if it is on."""


@dataclass(frozen=True)
class Call:
    command: str
    keywords: dict[str, Values]


@functools.cache
def flags_of(command: str) -> dict[str, _engine.Flag]:
    flags = {flag.name.replace("-", "_"): flag for flag in _engine.flags(command)}
    # One file holds the moves of both sides.
    return flags | {"boss_moves": flags["moves"]} if "moves" in flags else flags


@functools.cache
def all_flags() -> dict[str, _engine.Flag]:
    """Where commands differ over a flag, the first one's, which takes ranges."""
    return {name: flag for command in reversed(COMMANDS) for name, flag in flags_of(command).items()}


def range_text(keyword: str, numbers: range) -> str:
    if not numbers:
        raise refusal(keyword, f"{numbers} is empty; a range stops before its second number")
    first, last, step = min(numbers[0], numbers[-1]), max(numbers[0], numbers[-1]), abs(numbers.step)
    if first == last:
        return str(first)
    return f"{first}..{last}" if step == 1 else f"{first}..{last}:{step}"


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def text_of(keyword: str, value: Any) -> str:
    value = plain(value)
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, float | Decimal):
        return number_text(value)
    if isinstance(value, range):
        return range_text(keyword, value)
    if is_many(value):
        return (" | " if keyword == "loadout" else ",").join(text_of(keyword, part) for part in value)
    raise refusal(keyword, f"cannot use a {type(value).__name__}; give a number, a text, a range or a list")


def files_of(keyword: str, flag: _engine.Flag, value: Any) -> Values:
    if isinstance(value, str | bytes | os.PathLike):
        return (os.fsdecode(value),)
    if isinstance(value, Document):
        return (value,)
    if keyword in MOVE_LISTS:
        return (move_list(keyword, value),)
    if keyword == "game":
        raise refusal(keyword, "give the path of a game file; a frame of items goes in `shop`")
    if flag.repeats and isinstance(value, list | tuple) and not any(isinstance(row, Mapping) for row in value):
        return tuple(file for part in value for file in files_of(keyword, flag, part))
    return (sheet(keyword, value),)


def pairs_of(keyword: str, pairs: Mapping[Any, Any]) -> Values:
    """A filter is repeated for each value that it keeps. In any other pair, a list is a range."""
    texts = []
    for name, value in pairs.items():
        parts = plain(value) if keyword.endswith("where") and is_many(value) else [value]
        if not parts:
            raise refusal(keyword, f"the list for {name!r} is empty, so no row would be kept")
        texts += [f"{name}={text_of(keyword, part)}" for part in parts]
    return tuple(texts)


def values_of(keyword: str, flag: _engine.Flag, value: Any) -> Values:
    if value is None:
        return ()
    if flag.value_name is None:
        if not isinstance(plain(value), bool):
            raise refusal(keyword, f"give True or False, not {value!r}")
        return ("",) if value else ()
    if flag.value_name in FILE_VALUES:
        return files_of(keyword, flag, value)
    if isinstance(value, Mapping):
        return pairs_of(keyword, value)
    if flag.repeats and is_many(value) and "RANGE" not in flag.value_name:
        return tuple(text_of(keyword, part) for part in plain(value))
    if flag.repeats and isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
        return tuple(value)
    return (text_of(keyword, value),)


def unknown(keyword: str, taker: str, known: Iterable[str]) -> Error:
    if keyword in ("output", "format"):
        remedy = "save the result with pandas, polars or pyarrow, or run the `lootsweep` command"
    elif meant := difflib.get_close_matches(keyword, list(known), 1):
        remedy = f"did you mean `{meant[0]}`?"
    else:
        remedy = "help() lists each method's keywords"
    return Error(f"{taker} has no keyword `{keyword}`; {remedy}", keyword=keyword)


def settled(taker: str, flags: Mapping[str, _engine.Flag], keywords: Mapping[str, Any]) -> dict[str, Values]:
    """The keywords as texts, so that later changes to a list or a frame change nothing."""
    for keyword in keywords:
        if keyword not in flags:
            raise unknown(keyword, taker, flags)
    return {keyword: values_of(keyword, flags[keyword], value) for keyword, value in keywords.items()}


def with_moves_joined(keywords: dict[str, Values]) -> dict[str, Values]:
    if not keywords.get("boss_moves"):
        return keywords
    lists = [value for side in MOVE_LISTS for value in keywords.get(side, ())]
    texts = [value.text for value in lists if isinstance(value, Document)]
    if len(texts) < len(lists):
        raise refusal("boss_moves", "give both sides' moves as lists of dicts, or both in one file as `moves`")
    return keywords | {"moves": (Document(".toml", "".join(texts)),), "boss_moves": ()}


def words_of(command: str, texts: Mapping[str, list[str]]) -> list[str]:
    named, positional = [], []
    for keyword, flag in flags_of(command).items():
        for text in texts.get(keyword, ()):
            if flag.is_positional:
                positional.append(text)
            else:
                named.append(f"--{flag.name}" if flag.value_name is None else f"--{flag.name}={text}")
    return [*command.split(), *named, "--", *positional]
