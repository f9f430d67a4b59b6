"""Keywords as a request. The commands themselves say which keywords there are."""

import difflib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral
from typing import Any

from . import _engine
from ._errors import Error, refusal
from ._frames import Frame, move_list, number_text, plain, sheet


@dataclass(frozen=True)
class File:
    path: str


Value = str | bool | File | Frame
Values = tuple[Value, ...]
"""One for each time that a flag would be given."""

MOVE_LISTS = ("moves", "boss_moves")


def by_name(keywords: list[_engine.Keyword]) -> dict[str, _engine.Keyword]:
    named = {keyword.name: keyword for keyword in keywords}
    # The command takes the moves of both sides in one file.
    return named | {"boss_moves": named["moves"]} if "moves" in named else named


COMMANDS = {command: by_name(keywords) for command, keywords in _engine.commands()}
# Where commands differ over a keyword it is the first one's, which takes ranges.
ALL_KEYWORDS = {name: keyword for keywords in reversed(COMMANDS.values()) for name, keyword in keywords.items()}


@dataclass(frozen=True)
class Call:
    command: str
    keywords: dict[str, Values]
    cache: _engine.Cache

    def request(self) -> list[tuple[str, Value]]:
        known = COMMANDS[self.command]
        return [(known[name].name, value) for name, values in self.keywords.items() for value in values]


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


def files_of(keyword: str, flag: _engine.Keyword, value: Any) -> Values:
    if isinstance(value, str | bytes | os.PathLike):
        return (File(os.fsdecode(value)),)
    if keyword in MOVE_LISTS:
        return (move_list(keyword, value),)
    if keyword == "game":
        raise refusal(keyword, "give the path of a game file; a frame of items goes in `shop`")
    if keyword == "shop" and isinstance(value, list | tuple) and not value:
        raise refusal(keyword, "the list is empty; give some items, or None for the game's own shop")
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


def values_of(keyword: str, flag: _engine.Keyword, value: Any) -> Values:
    if value is None:
        return ()
    if flag.value_name is None:
        if not isinstance(plain(value), bool):
            raise refusal(keyword, f"give True or False, not {value!r}")
        return (True,) if value else ()
    if flag.is_input:
        return files_of(keyword, flag, value)
    if isinstance(value, Mapping) and keyword == "loadout":
        return ("; ".join(f"{owner}: {text_of(keyword, items)}" for owner, items in value.items() if items),)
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


def settled(taker: str, flags: Mapping[str, _engine.Keyword], keywords: Mapping[str, Any]) -> dict[str, Values]:
    """The keywords as texts, so that later changes to a list or a frame change nothing."""
    for keyword in keywords:
        if keyword not in flags:
            raise unknown(keyword, taker, flags)
    return {keyword: values_of(keyword, flags[keyword], value) for keyword, value in keywords.items()}
