"""Holds the dice functions against icepool: `python benches/peers/dice_icepool.py target/release/lootsweep`."""

import subprocess
import sys

from icepool import Die, d, d4, d6, d8, d10, d20

ATTACK = d20.map(lambda roll: 6 @ d8 + 2 if roll == 20 else 3 @ d8 + 2 if roll >= 9 else 0)
WRITTEN_OUT = "".join(f"r{n} = d20; x{n} = if(r{n} == 20, 6d8 + 2, if(r{n} >= 9, 3d8 + 2, 0)); " for n in range(3))
DICE: dict[str, Die[int]] = {
    "highest(1, 2, d20)": d20.highest(2, 1),
    "lowest(1, 2, d20)": d20.lowest(2, 1),
    "highest(3, 4, d6)": d6.highest(4, 3),
    "highest(10, 40, d10)": d10.highest(40, 10),
    "lowest(7, 25, 2d6)": (2 @ d6).lowest(25, 7),
    "highest(2, 300, d100)": d(100).highest(300, 2),
    "explode(d6, 9)": d6.explode(depth=9),
    "explode(2d4, 3)": (2 @ d4).explode(depth=3),
    "sum(30, d8 >= 6)": 30 @ d8.map(lambda roll: int(roll >= 6)),
    "sum(2d4, d6)": (2 @ d4) @ d6,
    "highest(4, 9, explode(d10, 4))": d10.explode(depth=4).highest(9, 4),
    WRITTEN_OUT + "x0 + x1 + x2": 3 @ ATTACK,
}


def odds_of_at_least(program: str, formula: str, most: int) -> list[float]:
    """From 1 to `most`. A player who gets one turn beats a boss with that much hp just so often."""
    flags = "sweep bosses -q --no-header --damage 1 --armor 0 --player-hp 1 --boss-hit 1 --columns budget_chance"
    command = [program, *flags.split(), "--budget", "999", "--hp", f"1..{most}", "--hit", formula]
    return [float(line) for line in subprocess.run(command, capture_output=True, check=True).stdout.split()]


for formula, die in DICE.items():
    ours = odds_of_at_least(sys.argv[1], formula, die.max_outcome() + 1)
    theirs = [float(die.probability(">=", total)) for total in range(1, die.max_outcome() + 2)]
    worst = max(abs(one - other) for one, other in zip(ours, theirs, strict=True))
    if worst > 5.1e-7:
        sys.exit(f"{formula} is off by {worst}")
    median = die.median_high()
    print(f"{formula}: {len(ours)} totals agree; {median} or more has odds {float(die.probability('>=', median))}")
