"""Single questions for OR-Tools CP-SAT. It prints the seconds taken, then the answer.

cp_sat.py plan COUNTS TABLE
cp_sat.py fight SHOP.csv HP DAMAGE ARMOR
"""

import csv
import math
import sys
import time
from itertools import groupby

from ortools.sat.python import cp_model


def optimum(model: cp_model.CpModel, workers: int = 0, seconds: float = math.inf) -> int:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    if status in (cp_model.FEASIBLE, cp_model.UNKNOWN):
        raise TimeoutError
    if status != cp_model.OPTIMAL:
        raise SystemExit("CP-SAT found no optimum")
    return round(solver.objective_value)


def plan(counts: list[int], table: list[int], seconds: float = math.inf) -> int:
    """One variable for each size of attack, under the Gale-Ryser inequalities. Ties are not broken."""
    model, shape = cp_model.CpModel(), sorted(counts, reverse=True)
    attacks = {size: model.new_int_var(0, sum(shape) // size, "") for size in range(1, len(table) + 1)}
    model.add(sum(size * times for size, times in attacks.items()) == sum(shape))
    for j in range(1, len(table)):
        model.add(sum((size - j) * times for size, times in attacks.items() if size > j) <= sum(shape[j:]))
    model.maximize(sum(table[size - 1] * times for size, times in attacks.items()))
    return optimum(model, seconds=seconds)


def fight(items: list[dict[str, str]], hp: int, damage: int, armor: int, wins: bool) -> int:
    """The cost of the cheapest win or the dearest loss, for 8 optional slots of up to 40 armor and 100 hp."""
    model = cp_model.CpModel()
    bought = [(item, model.new_bool_var("")) for item in items]
    for _, slot in groupby(bought, lambda pair: pair[0]["slot"]):
        model.add_at_most_one(is_bought for _, is_bought in slot)
    # Naming the totals lets the solver branch on them.
    total = {stat: model.new_int_var(0, 100_000, stat) for stat in ("cost", "damage", "armor")}
    for stat, variable in total.items():
        model.add(variable == sum(int(item[stat]) * is_bought for item, is_bought in bought))
    # One case for each number of strikes keeps the model linear.
    cases = []
    for strikes, group in groupby(range(321), lambda worn: -(-100 // max(1, damage - worn))):
        armors, needed = list(group), -(-hp // strikes)
        if needed == 1 and not wins:
            continue
        cases.append(model.new_bool_var(""))
        model.add_linear_constraint(total["armor"], armors[0], armors[-1]).only_enforce_if(cases[-1])
        if needed > 1:
            is_enough = total["damage"] >= armor + needed if wins else total["damage"] < armor + needed
            model.add(is_enough).only_enforce_if(cases[-1])
    model.add_exactly_one(cases)
    (model.minimize if wins else model.maximize)(total["cost"])
    # Eight workers bring in CP-SAT's whole portfolio of searches, which pays even on two cores.
    return optimum(model, workers=8)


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
