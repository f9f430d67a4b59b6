"""Checks that each peer gives lootsweep's answers, then times both: compare.py [GROUP...]

lootsweep is timed as a whole process, but for the duel. A peer times itself, leaving out Python's start and imports.
Memory is the peak resident size, from GNU time.
"""

import filecmp
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import battle_storm
import cp_sat
import seven_stats

HERE = Path(__file__).parent
RELEASE = HERE / "../../target/release"
LOOTSWEEP = str(RELEASE / "lootsweep")
ROUNDS = 5
BILLION = 10**9
RANDOM_PLANS = 50
# CP-SAT can take minutes over a plan of billions.
PATIENCE_SECONDS = 10


@dataclass(order=True)
class Run:
    seconds: float
    mebibytes: float
    answer: str

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=True)
    return Run(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout.strip())


def ours(arguments: list[str]) -> Run:
    return sorted(run([LOOTSWEEP, *arguments, "--quiet"]) for _ in range(ROUNDS))[ROUNDS // 2]


def peer(script: str, arguments: list[str], rounds: int) -> Run:
    runs = [run([sys.executable, str(HERE / script), *arguments]) for _ in range(rounds)]
    for one in runs:
        seconds, _, one.answer = one.answer.partition(" ")
        one.seconds = float(seconds)
    return sorted(runs)[rounds // 2]


def require_same(is_same: bool, work: str) -> None:
    if not is_same:
        raise SystemExit(f"the answers differ: {work}")


def report(work: str, arguments: list[str], name: str, theirs: Run) -> None:
    one, two = (ours([*arguments, "--threads", threads]) for threads in "12")
    require_same(two.answer == theirs.answer, work)
    print(
        f"| {work} | {two} | {one.seconds / two.seconds:.1f}x | {name} | {theirs} | {theirs.seconds / two.seconds:.1f} |",
        flush=True,
    )


def boss_sweeps(folder: Path) -> None:
    for armors in (10, 100):
        work = f"{armors // 10}M bosses"
        sweep = ["sweep", "bosses", "--hp", "1..1000", "--damage", "1..100", "--armor", f"0..{armors - 1}"]
        run([LOOTSWEEP, *sweep, "-o", str(folder / "ours.csv")])
        for name in ("DuckDB", "NumPy"):
            script = f"bosses_{name.lower()}.py"
            peer(script, [str(armors), str(folder / "theirs.csv")], 1)
            require_same(filecmp.cmp(folder / "ours.csv", folder / "theirs.csv", shallow=False), f"{work}, {name}")
            report(
                work,
                [*sweep, "-o", "/dev/null"],
                name,
                peer(script, [str(armors), "/dev/null"], 3 if armors == 10 else 1),
            )


def random_table(seeded: random.Random, colors: int) -> list[int]:
    """Rising ever faster, with noise, so that many mixes of sizes come close to the best."""
    return [3 * size * size + seeded.randint(0, 40) for size in range(1, colors + 1)]


def random_counts(seeded: random.Random, colors: int, potions: int) -> list[int]:
    edges = [0, *sorted(seeded.randint(0, potions) for _ in range(colors - 1)), potions]
    return [edges[color + 1] - edges[color] for color in range(colors)]


def inventories(seeded: random.Random, colors: int) -> dict[str, list[int]]:
    """One of each size, by its description."""
    small = {f"{potions:,} potions": random_counts(seeded, colors, potions) for potions in (500, 20_000)}
    return {**small, "up to a billion each": [seeded.randint(0, BILLION) for _ in range(colors)]}


def listed(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))


def plan_arguments(counts: list[int], table: list[int]) -> list[str]:
    return ["plan", listed(counts), "--table", listed(table), "--columns", "damage", "--no-header"]


def plans(_: Path) -> None:
    seeded = random.Random(1)
    for colors, table in ((5, [3, 5, 10, 20, 25]), (32, random_table(seeded, 32))):
        for size, counts in inventories(seeded, colors).items():
            theirs = peer("cp_sat.py", ["plan", listed(counts), listed(table)], ROUNDS)
            report(f"Plan, {colors} colours, {size}", plan_arguments(counts, table), "CP-SAT", theirs)


def time_both(counts: list[int], table: list[int]) -> tuple[float, float]:
    """The seconds that lootsweep and a warm CP-SAT take for one plan. CP-SAT is stopped if it takes too long."""
    start = time.perf_counter()
    try:
        total = cp_sat.plan(counts, table, PATIENCE_SECONDS)
    except TimeoutError:
        total = None
    between = time.perf_counter()
    answer = subprocess.check_output([LOOTSWEEP, *plan_arguments(counts, table)])
    end = time.perf_counter()
    require_same(total in (int(answer), None), f"{counts}, {table}")
    return end - between, between - start


def plans_against_a_warm_solver(_: Path) -> None:
    print("\n| Colours | Inventory | lootsweep: median, worst | CP-SAT: median, worst | CP-SAT is faster in |")
    print("|---|---|---|---|---|")
    seeded = random.Random(3)
    cp_sat.plan([2, 1], [3, 5])
    for colors in (5, 8, 16, 32, 64):
        by_size = defaultdict(list)
        for _plan in range(RANDOM_PLANS):
            table = random_table(seeded, colors)
            for size, counts in inventories(seeded, colors).items():
                by_size[size].append(time_both(counts, table))
        for size, pairs in by_size.items():
            times = " | ".join(f"{median(side):.4f} s, {max(side):.3f} s" for side in zip(*pairs, strict=True))
            faster = sum(theirs < own for own, theirs in pairs)
            print(f"| {colors} | {size} | {times} | {faster} of {RANDOM_PLANS} |", flush=True)


def fights(folder: Path) -> None:
    seeded, shop = random.Random(2), folder / "shop.csv"
    for items in (50, 500):
        lines = ["slot,name,cost,damage,armor"]
        for index in range(8 * items):
            damage, armor = seeded.randint(0, 40), seeded.randint(0, 40)
            lines.append(
                f"s{index // items},item {index},{10 * (damage + armor) + seeded.randint(1, 199)},{damage},{armor}"
            )
        shop.write_text("\n".join(lines))
        flags = [
            "--hp",
            "500",
            "--damage",
            "200",
            "--armor",
            "150",
            "--columns",
            "min_win_cost,max_loss_cost",
            "--no-header",
        ]
        theirs = peer("cp_sat.py", ["fight", str(shop), "500", "200", "150"], 3)
        report(f"One boss, 8 slots of {items} items", ["fight", "--shop", str(shop), *flags], "CP-SAT", theirs)


def wide_shop(folder: Path) -> None:
    shop = folder / "seven.csv"
    shop.write_text(seven_stats.shop())
    for hp, attack, defence, agility in ((1900, 56, 15, 20), (5100, 110, 25, 40)):
        theirs = peer("seven_stats.py", [str(shop), *map(str, (hp, attack, defence, agility))], 1)
        boss = [f"--hp={hp}", f"--boss-stat=atk={attack}", f"--boss-stat=def={defence}", f"--boss-stat=agi={agility}"]
        fight = ["fight", "--shop", str(shop), *seven_stats.RULES, *boss, "--columns=min_win_cost", "--no-header"]
        report(f"One boss of {hp:,} hp, seven stats", fight, "CP-SAT", theirs)


def duels(_: Path) -> None:
    """Both sides time themselves, since starting a process takes longer than the duel."""
    for sides in (["12", "7"], ["44", "59"], ["440", "590"]):
        runs = sorted(run([str(RELEASE / "examples/duel"), *sides]).answer.split() for _round in range(ROUNDS))
        seconds, chance = map(float, runs[ROUNDS // 2])
        work, theirs = f"A d20 duel, {sides[0]} hp against {sides[1]}", peer("duel_icepool.py", sides, ROUNDS)
        require_same(abs(chance - float(theirs.answer)) < 1e-10, work)
        print(f"| {work} | {seconds:.6f} s | | icepool | {theirs} | {theirs.seconds / seconds:.1f} |", flush=True)


def battle(_: Path) -> None:
    game = ["--game", str(HERE / "../games/wyrmhold.toml"), *battle_storm.FLAGS]
    theirs = peer("battle_storm.py", [], 1)
    report("One battle of 1.3M cells", ["fight", *game, "--columns=chance", "--no-header"], "Storm", theirs)


def main() -> None:
    print(
        "| Work | lootsweep | Gain from a second thread | Peer | Peer's time | Peer / lootsweep |\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for group in (boss_sweeps, plans, fights, wide_shop, duels, battle, plans_against_a_warm_solver):
            if group.__name__ in sys.argv or not sys.argv[1:]:
                group(Path(folder))


if __name__ == "__main__":
    main()
