"""A shop with seven stats, and its cheapest win in CP-SAT: seven_stats.py SHOP.csv HP ATK DEF AGI

It prints the seconds taken, then the cost.
"""

import csv
import random
import sys
import time
from itertools import groupby

from ortools.sat.python import cp_model

from cp_sat import optimum

PLAYER = {"atk": 20, "def": 10, "hp": 500, "agi": 20, "hit": 80, "crit": 0, "eva": 0}
# The largest bonus in each stat, and the gold that a point of it is worth.
STATS = dict(zip(PLAYER, [(70, 1), (45, 1.5), (240, 0.25), (15, 3), (12, 4), (11, 4), (10, 5)], strict=True))
RULES = [
    *("--player-hp", str(PLAYER["hp"])),
    *(f"--player-stat={stat}={base}" for stat, base in PLAYER.items() if stat != "hp"),
    *("--hit", "max(1, max(1, 4 * a.atk - 2 * b.def) * a.hit * (100 + 2 * a.crit) / 10000)"),
    *("--boss-hit", "max(1, max(1, 4 * a.atk - 2 * b.def) * (95 - b.eva) / 100)"),
    *("--first", "a.agi >= b.agi"),
]


def shop() -> str:
    """Six slots of 50 items that grow along the slot, each with a main stat and sometimes lesser ones."""
    seeded, lines = random.Random(5), [f"slot,name,cost,{','.join(STATS)}"]
    for slot in range(6):
        for item in range(1, 51):
            main = ["atk", "def", "def", "def"][slot] if slot < 4 else seeded.choice(list(STATS))
            shares = {stat: seeded.uniform(-0.15, 0.6) * (seeded.random() < 1 / 8) for stat in STATS}
            shares[main] = seeded.uniform(0.7, 1)
            bonuses = {stat: round(STATS[stat][0] * share * item / 50) for stat, share in shares.items()}
            worth = sum(STATS[stat][1] * bonus for stat, bonus in bonuses.items())
            cost = 20 + round(worth * worth * seeded.uniform(0.6, 1.6))
            lines.append(f"s{slot},item {slot}-{item},{cost},{','.join(map(str, bonuses.values()))}")
    return "\n".join(lines)


def cheapest_win(items: list[dict[str, str]], hp: int, attack: int, defence: int, agility: int) -> int:
    model = cp_model.CpModel()
    bought = [(item, model.new_bool_var("")) for item in items]
    for _, slot in groupby(bought, lambda pair: pair[0]["slot"]):
        model.add_at_most_one(is_bought for _, is_bought in slot)

    def total(stat: str) -> cp_model.IntVar:
        variable = model.new_int_var(-100, 1_000_000, stat)
        model.add(variable == PLAYER.get(stat, 0) + sum(int(item[stat]) * is_bought for item, is_bought in bought))
        return variable

    def at_least_one(value: cp_model.LinearExprT) -> cp_model.IntVar:
        variable = model.new_int_var(1, 1_000_000, "")
        model.add_max_equality(variable, [1, value])
        return variable

    def product(left: cp_model.LinearExprT, right: cp_model.LinearExprT, divisor: int = 1) -> cp_model.IntVar:
        whole, quotient = (model.new_int_var(0, 10**9, "") for _ in range(2))
        model.add_multiplication_equality(whole, [left, right])
        model.add_division_equality(quotient, whole, divisor)
        return quotient

    aim = product(total("hit"), 100 + 2 * total("crit"))
    hit = at_least_one(product(at_least_one(4 * total("atk") - 2 * defence), aim, 10_000))
    boss_hit = at_least_one(product(at_least_one(4 * attack - 2 * total("def")), 95 - total("eva"), 100))
    is_first, turns = model.new_bool_var(""), model.new_int_var(1, hp, "")
    model.add(total("agi") >= agility).only_enforce_if(is_first)
    model.add(product(turns, hit) >= hp)
    model.add(product(turns - is_first, boss_hit) < total("hp"))
    model.minimize(total("cost"))
    return optimum(model, workers=8)


if __name__ == "__main__":
    start = time.perf_counter()
    with open(sys.argv[1], newline="") as file:
        answer = cheapest_win(list(csv.DictReader(file)), *map(int, sys.argv[2:]))
    print(time.perf_counter() - start, answer)
