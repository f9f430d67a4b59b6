"""Times the Python package: a sweep against the command, single fights against a sweep, and plans against CP-SAT.

It needs the package installed from a release build, and the command in target/release.
"""

import random
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import lootsweep
import pyarrow as pa
import pyarrow.csv

import cp_sat
from compare import LOOTSWEEP, PATIENCE_SECONDS, RANDOM_PLANS, ROUNDS, inventories, random_table, require_same

SWEEP = f"'{LOOTSWEEP}' sweep bosses --hp 1..1000 --damage 1..100 --armor 0..99"


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def into_arrow() -> pa.Table:
    return pa.table(lootsweep.Game().sweep_bosses(hp=range(1, 1001), damage=range(1, 101), armor=range(100)))


def through_csv() -> pa.Table:
    with subprocess.Popen(SWEEP, shell=True, stdout=subprocess.PIPE) as command:
        options = pyarrow.csv.ConvertOptions(strings_can_be_null=True)
        return pyarrow.csv.read_csv(command.stdout, convert_options=options)


def sweeps() -> None:
    require_same(into_arrow().equals(through_csv()), "10M bosses")
    ways: dict[str, Callable[[], Any]] = {
        "The package, into an Arrow table": into_arrow,
        "The command, into a pipe": partial(subprocess.check_call, f"{SWEEP} | cat >/dev/null", shell=True),
        "The command, into `/dev/null`": partial(subprocess.check_call, f"{SWEEP} -o /dev/null", shell=True),
        "The command, read by pyarrow as CSV": through_csv,
    }
    rounds = [[timed(way)[0] for way in ways.values()] for _ in range(ROUNDS)]
    medians = [median(seconds) for seconds in zip(*rounds, strict=True)]
    print("| The classic sweep: 10M bosses | Time | The package's time over that |\n|---|---|---|")
    for name, seconds in zip(ways, medians, strict=True):
        print(f"| {name} | {seconds:.3f} s | {medians[0] / seconds:.2f} |", flush=True)


def fights() -> None:
    """Each way starts from a game that is not loaded yet."""
    path, hp = Path(__file__).parents[2] / "examples/emberfall/game.toml", range(101, 301)

    def one_by_one() -> list[Any]:
        game = lootsweep.Game(path)
        return [game.fight("Ash Dragon", hp=value)[0]["min_win_cost"] for value in hp]

    def swept() -> list[Any]:
        return lootsweep.Game(path).sweep_bosses(boss="Ash Dragon", hp=hp)["min_win_cost"]

    require_same(one_by_one() == swept(), "200 fights")
    calls, sweep = (median(timed(way)[0] for _ in range(ROUNDS)) for way in (one_by_one, swept))
    print(f"\n200 calls of `fight` take {calls:.3f} s, {calls / sweep:.1f} times one sweep of the same.", flush=True)


def time_both(counts: list[int], table: list[int]) -> tuple[float, float]:
    own, answer = timed(lambda: lootsweep.Game(table=table).plan(counts, columns="damage")[0]["damage"])
    try:
        theirs, total = timed(lambda: cp_sat.plan(counts, table, PATIENCE_SECONDS))
    except TimeoutError:
        return own, PATIENCE_SECONDS
    require_same(answer == total, f"{counts}, {table}")
    return own, theirs


def plans() -> None:
    """The same plans as compare.py's, in the numbers of colours at which CP-SAT can beat the command."""
    print("\n| Colours | Inventory | The package: median, worst | CP-SAT: median, worst | CP-SAT is faster in |")
    print("|---|---|---|---|---|")
    seeded = random.Random(3)
    time_both([2, 1], [3, 5])
    for colors in (5, 8, 16):
        by_size = defaultdict(list)
        for _ in range(RANDOM_PLANS):
            table = random_table(seeded, colors)
            for size, counts in inventories(seeded, colors).items():
                by_size[size].append(time_both(counts, table))
        for size, pairs in by_size.items():
            sides = (f"{1000 * median(side):.2f} ms, {1000 * max(side):.2f} ms" for side in zip(*pairs, strict=True))
            faster = sum(theirs < own for own, theirs in pairs)
            print(f"| {colors} | {size} | {' | '.join(sides)} | {faster} of {RANDOM_PLANS} |", flush=True)


if __name__ == "__main__":
    sweeps()
    fights()
    plans()
