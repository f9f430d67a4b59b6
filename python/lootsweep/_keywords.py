"""The keywords of each method, for type checkers. A test holds them against the commands' own flags."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Protocol, SupportsFloat, TypedDict


class ArrowTable(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


# None takes back the game's own value.
Switch = bool | None
Text = str | None
Number = str | SupportsFloat | None
Formula = Number
Numbers = Number | Iterable[str | SupportsFloat]
Names = str | Iterable[str] | None
Pairs = Names | Mapping[str, Any]
Loadout = Names | Mapping[str, str | Iterable[str]]
Path = str | os.PathLike[str] | None
Sheet = Path | ArrowTable | Iterable[Any]


class Table(TypedDict, total=False):
    columns: Names
    threads: int | None
    quiet: Switch


class Potions(Table, total=False):
    colors: int | Names
    table: Numbers
    minimize: Switch


class Rules(Potions, total=False):
    shop: Sheet
    set: Pairs
    patch: Sheet
    slot: Pairs
    repeat: Names
    require: Names
    ban: Names
    potion_price: Numbers
    potion_stock: int | None

    members: Names
    party: Sheet
    levels: Sheet
    tactics: Sheet
    route: Sheet
    level: Numbers
    player_hp: Numbers
    player_damage: Numbers
    player_armor: Numbers
    player_stat: Pairs

    hit: Formula
    boss_hit: Formula
    strikes: Formula
    delay: Formula
    first: Formula
    on_start: Text
    each_turn: Text
    can_act: Formula
    on_join: Text
    each_round: Text
    after_move: Text
    after_fight: Text
    initiative: Formula
    aggro: Formula
    commands: Literal["turn", "ahead"] | None
    play: Literal["best", "listed"] | None
    confidence: Numbers
    stage: Text
    budget: Numbers
    search: Literal["auto", "full", "pruned", "bounded"] | None
    odds: Literal["auto", "exact", "simulated"] | None
    effort: Number
    margin: Number
    seed: int | None
    moves: Sheet
    boss_moves: Sheet
    allow: Names
    exclusive: Text
    better: Pairs

    column: Pairs
    where: Pairs
    boss_where: Pairs
    shop_where: Pairs
    encoding: Text
    coins: Pairs
    no_prices: Switch
    cost_unit: Text


class Fights(Rules, total=False):
    bosses: Sheet
    encounters: Sheet


class Foes(Fights, total=False):
    hp: Numbers
    damage: Numbers
    armor: Numbers
    boss_stat: Pairs


class GameFile(TypedDict, total=False):
    game: Path


class BossFile(TypedDict, total=False):
    file: Sheet


class Roster(Foes, total=False):
    boss: Names
    shard: Text


class InLoadout(TypedDict, total=False):
    loadout: Loadout


class Kinds(TypedDict, total=False):
    only: Names


class OfSweepBosses(TypedDict, total=False):
    compact: Switch


class OfSweepPotions(TypedDict, total=False):
    max: int | None
    max_total: int | None
    sorted: Switch


class OfTactics(InLoadout, total=False):
    rules: Switch


class OfBest(TypedDict, total=False):
    top: int | None
    by: Formula


class OfCheck(Kinds, total=False):
    deny: Names


class OfTune(TypedDict, total=False):
    stat: Names
    share: Number
    turns: int | str | range | tuple[int, int] | None
    prices: Switch


class OfDiff(Kinds, total=False):
    old: Sheet
    min_change: Number
    exit_code: Switch
    match_bosses: Switch


class SweepBosses(GameFile, Roster, InLoadout, OfSweepBosses): ...


class SweepPotions(GameFile, Potions, OfSweepPotions, total=False):
    shard: Text


class Frontier(GameFile, Foes, BossFile): ...


class Fight(Frontier, InLoadout): ...


class Tactics(Frontier, OfTactics): ...


class Plan(GameFile, Potions): ...


class Loadouts(GameFile, Rules): ...


class Best(Frontier, OfBest): ...


class Items(GameFile, Roster): ...


class Moves(Items, InLoadout): ...


class Campaign(GameFile, Fights): ...


class Check(Items, OfCheck): ...


class Tune(Items, OfTune): ...


class Diff(Items, OfDiff): ...


class Game(Roster, BossFile, OfTactics, OfSweepBosses, OfSweepPotions, OfBest, OfCheck, OfTune, OfDiff): ...
