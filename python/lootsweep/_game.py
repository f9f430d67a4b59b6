"""A game, and a method for each command that writes a table."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _engine
from ._errors import Error, refusal
from ._frames import Frame
from ._request import ALL_KEYWORDS, COMMANDS, Call, File, Value, Values, is_many, settled
from ._result import Result, Stream, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as of

Table = TypeVar("Table")

CLASSIC_GAME = Frame("the classic game", "version = 1\n")
PATCHES = {"set", "patch"}
# The change of a diff that has no patch.
RESTRICTIONS = {"ban", "play", "tactics"}


class Commands(Generic[Table]):
    """The commands that write a table. A method's keywords beat the game's, and None takes one of those back."""

    __module__ = "lootsweep"

    def __init__(self, keywords: dict[str, Values], cache: _engine.Cache, run: Callable[[Call], Table]) -> None:
        self._keywords = keywords
        self._cache = cache
        self._run = run

    def _laid_over(self, command: str, keywords: Mapping[str, Any]) -> dict[str, Values]:
        flags = COMMANDS[command]
        ours = {keyword: values for keyword, values in self._keywords.items() if keyword in flags}
        return ours | settled(command.replace(" ", "_"), flags, keywords)

    def _table(self, command: str, keywords: Mapping[str, Any]) -> Table:
        return self._run(Call(command, self._laid_over(command, keywords), self._cache))

    def _against(self, command: str, boss: str | None, keywords: Mapping[str, Any]) -> Table:
        values = self._laid_over(command, keywords if boss is None else {**keywords, "boss": boss})
        if not values.get("boss"):
            # The game's roster has no part in a fight against a boss that is given by its stats.
            values |= {roster: () for roster in ("bosses", "encounters") if roster not in keywords}
        return self._run(Call(command, values, self._cache))

    def sweep_bosses(self, **keywords: Unpack[of.SweepBosses]) -> Table:
        """The cheapest win and the dearest loss for every boss in some ranges, or on a roster."""
        return self._table("sweep bosses", keywords)

    def sweep_potions(self, **keywords: Unpack[of.SweepPotions]) -> Table:
        """The best plan for every inventory of potions."""
        return self._table("sweep potions", keywords)

    def fight(self, boss: str | None = None, **keywords: Unpack[of.Fight]) -> Table:
        """One row: the cheapest win and the dearest loss against one boss, or how one `loadout` fares."""
        return self._against("fight", boss, keywords)

    def tactics(self, boss: str | None = None, **keywords: Unpack[of.Tactics]) -> Table:
        """How to play against one boss: the move at each state, or rows that can be passed on as `tactics`."""
        return self._against("tactics", boss, keywords)

    def frontier(self, boss: str | None = None, **keywords: Unpack[of.Frontier]) -> Table:
        """The best trade-offs against one boss: of cost, turns and hp left, or of cost and chance."""
        return self._against("frontier", boss, keywords)

    def best(self, boss: str | None = None, **keywords: Unpack[of.Best]) -> Table:
        """The best builds within a budget: by the chance of beating one boss, or `by` a formula."""
        return self._against("best", boss, keywords)

    def plan(self, *counts: Any, **keywords: Unpack[of.Plan]) -> Table:
        """One row: the best split of potions into attacks. The counts are numbers, a list, or a dict by colour."""
        is_whole = len(counts) == 1 and (is_many(counts[0]) or isinstance(counts[0], Mapping))
        return self._table("plan", {"counts": counts[0] if is_whole else counts, **keywords})

    def loadouts(self, **keywords: Unpack[of.Loadouts]) -> Table:
        """Every legal purchase, with its cost and the player's totals."""
        return self._table("loadouts", keywords)

    def items(self, **keywords: Unpack[of.Items]) -> Table:
        """Dead, dominated and must-have items, and the price at which each is worth buying."""
        return self._table("items", keywords)

    def moves(self, **keywords: Unpack[of.Moves]) -> Table:
        """What each member's moves are worth, and which are useless or dominant."""
        return self._table("moves", keywords)

    def campaign(self, **keywords: Unpack[of.Campaign]) -> Table:
        """Along the `route`: the level and the gold at each boss, and where the player must grind."""
        return self._table("campaign", keywords)

    def tune(self, **keywords: Unpack[of.Tune]) -> Table:
        """A patch that puts each boss at a share of its budget. Pass it on as `patch`."""
        return self._table("tune", keywords)

    def check(self, **keywords: Unpack[of.Check]) -> Table:
        """The findings about the game's balance. The result's `exit_code` is 1 if the check fails."""
        return self._table("check", keywords)

    def diff(self, new: Any = None, **keywords: Unpack[of.Diff]) -> Table:
        """The bosses that a change makes easier, harder, winnable or unwinnable.

        The change is `set` or `patch`; or else `ban`, `play` or `tactics`; or else `new`: another game file or, if
        this game has a `shop`, another shop. That may be a `Game` that differs from this one only in
        one of those ways.
        """
        values = self._laid_over("diff", keywords)
        side = "shop" if values.get("shop") else "game"
        if isinstance(new, Commands):
            values |= self._change_to(new, side)
        elif new is not None:
            values |= settled("diff", COMMANDS["diff"], {"new": new})
        if values.get("new"):
            values["old"] = values.pop(side, ()) or (CLASSIC_GAME,)
            if len(values["old"]) > 1 or len(values["new"]) > 1:
                raise refusal("shop", "a diff takes one sheet for each side; join them, with a `slot` column")
        elif not any(map(values.get, PATCHES)):
            for keyword in sorted(RESTRICTIONS - keywords.keys()):
                if self._keywords.get(keyword):
                    raise refusal(keyword, "the game's own would count as the change; give it to `diff`, or give None")
        return self._run(Call("diff", values, self._cache))

    def _change_to(self, new: Commands[Any], side: str) -> dict[str, Values]:
        ours, theirs = self._keywords, new._keywords
        differing = {keyword for keyword in {*ours, *theirs} if ours.get(keyword, ()) != theirs.get(keyword, ())}
        if differing <= {side}:
            return {"new": theirs.get(side) or (CLASSIC_GAME,)}
        if (differing <= PATCHES or differing <= RESTRICTIONS) and not any(map(ours.get, PATCHES | differing)):
            return {keyword: theirs[keyword] for keyword in differing}
        names = ", ".join(f"`{keyword}`" for keyword in sorted(differing))
        raise refusal(
            "new", f"the games differ in {names}; a diff compares game files, shops, or a game and one change"
        )


class Game(Commands[Result]):
    """A game file, or the classic game, with keywords laid over it.

    The keywords are the commands' flags, with `_` for `-`. Each applies to the methods that have it.

    - A range is a `range` or a list, and a flag that repeats takes a list.
    - A flag like `--slot NAME=VALUE` takes a dict, and a switch takes True.
    - A sheet is a path, a pandas, polars or pyarrow frame, or a list of dicts.
    - `moves` and `boss_moves` are lists of dicts, with the keys of a game file's moves.

    Frames are copied now. The game stays loaded from call to call, and is loaded again when one of its files changes.
    """

    __module__ = "lootsweep"

    def __init__(self, game: str | os.PathLike[str] | None = None, **keywords: Unpack[of.Game]) -> None:
        super().__init__(settled("Game", ALL_KEYWORDS, {"game": game, **keywords}), _engine.Cache(), whole)
        if game is not None and not os.path.exists(game):
            raise Error(f"game: cannot read {os.fspath(game)}: there is no such file; check the path", "read", "game")

    @property
    def stream(self) -> Commands[Stream]:
        """The same methods, for tables too large to hold: `for batch in game.stream.sweep_bosses(...)`."""
        return Commands(self._keywords, self._cache, Stream)

    def __repr__(self) -> str:
        given = {keyword: values for keyword, values in self._keywords.items() if values}
        parts = (f"{keyword}={','.join(map(shown, values))}" for keyword, values in given.items())
        return f"<lootsweep.Game: {' '.join(parts) or 'the classic game'}>"


def shown(value: Value) -> str:
    return "..." if isinstance(value, Frame) else value.path if isinstance(value, File) else str(value)


def describe_keywords(command: str) -> None:
    """Gives a method its command's own help, and a signature that a notebook can complete."""
    method = getattr(Commands, command.replace(" ", "_"))
    *own, _ = inspect.signature(method).parameters.values()
    taken = {parameter.name for parameter in own}
    flags = {name: flag for name, flag in COMMANDS[command].items() if not flag.is_positional}
    more = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in flags if name not in taken
    ]
    method.__signature__ = inspect.Signature([*own, *more])
    lines = (f"    {name}: {flag.help} {', '.join(flag.choices)}".rstrip() for name, flag in flags.items())
    method.__doc__ = "\n".join([inspect.cleandoc(method.__doc__ or ""), "", "Keywords:", *lines])


for _command in COMMANDS:
    describe_keywords(_command)
