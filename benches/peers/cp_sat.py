"""Single questions for OR-Tools CP-SAT. It prints the seconds taken, then the answer.

cp_sat.py plan COUNTS TABLE
cp_sat.py fight SHOP.csv HP DAMAGE ARMOR
"""

import csv
import sys
import time
from itertools import groupby

from ortools.sat.python import cp_model


def optimum(model: cp_model.CpModel) -> int:
    solver = cp_model.CpSolver()
    if solver.solve(model) != cp_model.OPTIMAL:
        raise SystemExit("CP-SAT found no optimum")
    return round(solver.objective_value)


def plan(counts: list[int], table: list[int]) -> int:
    """One variable for each size of attack, under the Gale-Ryser inequalities. Ties are not broken."""
    model, shape = cp_model.CpModel(), sorted(counts, reverse=True)
    attacks = {size: model.new_int_var(0, sum(shape) // size, "") for size in range(1, len(table) + 1)}
    model.add(sum(size * times for size, times in attacks.items()) == sum(shape))
    for j in range(1, len(table)):
        model.add(sum((size - j) * times for size, times in attacks.items() if size > j) <= sum(shape[j:]))
    model.maximize(sum(table[size - 1] * times for size, times in attacks.items()))
    return optimum(model)


def fight(items: list[dict[str, str]], hp: int, damage: int, armor: int, wins: bool) -> int:
    """The cost of the cheapest win or the dearest loss, for optional slots and a player with 100 hp."""
    model = cp_model.CpModel()
    bought = [(item, model.new_bool_var("")) for item in items]
    for _, slot in groupby(bought, lambda pair: pair[0]["slot"]):
        model.add_at_most_one(is_bought for _, is_bought in slot)
    total = {
        stat: sum(int(item[stat]) * is_bought for item, is_bought in bought) for stat in ("cost", "damage", "armor")
    }
    hit, boss_hit, survived, reach = (model.new_int_var(least, 100_000, "") for least in (1, 1, 0, 1))
    model.add_max_equality(hit, [1, total["damage"] - armor])
    model.add_max_equality(boss_hit, [1, damage - total["armor"]])
    model.add_division_equality(survived, 99, boss_hit)
    model.add_multiplication_equality(reach, [survived + 1, hit])
    model.add(reach >= hp if wins else reach < hp)
    (model.minimize if wins else model.maximize)(total["cost"])
    return optimum(model)


def main() -> None:
    start = time.perf_counter()
    if sys.argv[1] == "plan":
        counts, table = ([int(number) for number in text.split(",")] for text in sys.argv[2:])
        answers = [plan(counts, table)]
    else:
        with open(sys.argv[2], newline="") as file:
            items = list(csv.DictReader(file))
        hp, damage, armor = map(int, sys.argv[3:])
        answers = [fight(items, hp, damage, armor, wins) for wins in (True, False)]
    print(time.perf_counter() - start, ",".join(map(str, answers)))


if __name__ == "__main__":
    main()
