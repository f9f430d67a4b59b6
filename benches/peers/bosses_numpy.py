"""The classic boss sweep in NumPy, by the same reach method: bosses_numpy.py ARMORS OUT.csv"""

import sys
import time

import numpy as np
import pyarrow as pa
import pyarrow.csv

from classic import DAMAGES, HPS, loadouts


def one_armor(table: pa.Table, boss_armor: int) -> pa.Table:
    damage, armor, cheap, dear = (table[name].to_numpy() for name in ("damage", "armor", "cheap_rank", "dear_rank"))
    total = len(table)
    boss_damage = np.arange(1, DAMAGES + 1)[:, None]
    reach = -(-100 // np.maximum(1, boss_damage - armor)) * np.maximum(1, damage - boss_armor)
    bins = (np.broadcast_to(boss_damage - 1, reach.shape), np.minimum(reach, HPS))
    counts = np.zeros((DAMAGES, HPS + 1), dtype=np.int64)
    cheapest, dearest = np.full_like(counts, total), np.full_like(counts, total)
    np.add.at(counts, bins, 1)
    np.minimum.at(cheapest, bins, np.broadcast_to(cheap, reach.shape))
    np.minimum.at(dearest, bins, np.broadcast_to(dear, reach.shape))

    losses = counts.cumsum(axis=1)[:, :-1].ravel()
    win = np.minimum.accumulate(cheapest[:, ::-1], axis=1)[:, -2::-1].ravel()
    loss = np.minimum.accumulate(dearest, axis=1)[:, :-1].ravel()
    columns = {
        "player_hp": np.full(len(losses), 100),
        "boss_armor": np.full(len(losses), boss_armor),
        "boss_damage": boss_damage.repeat(HPS),
        "boss_hp": np.tile(np.arange(1, HPS + 1), DAMAGES),
        "wins": total - losses,
        "losses": losses,
    }
    for prefix, ranks, order in (("min_win", win, "cheap_rank"), ("max_loss", loss, "dear_rank")):
        picked = table.sort_by(order).select(["cost", "name"]).take(pa.array(ranks, mask=ranks == total))
        columns |= {f"{prefix}_cost": picked["cost"], f"{prefix}_loadout": picked["name"]}
    return pa.table(columns)


def main() -> None:
    table = loadouts()
    start = time.perf_counter()
    with open(sys.argv[2], "wb") as out:
        for boss_armor in range(int(sys.argv[1])):
            options = pyarrow.csv.WriteOptions(
                include_header=boss_armor == 0, quoting_style="none", quoting_header="none"
            )
            pyarrow.csv.write_csv(one_armor(table, boss_armor), out, options)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
