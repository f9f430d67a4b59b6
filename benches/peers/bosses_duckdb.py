"""The classic boss sweep as a DuckDB cross join: bosses_duckdb.py ARMORS OUT.csv"""

import sys
import time

import duckdb

from classic import DAMAGES, HPS, loadouts

# Loadouts with equal stats are grouped first, which makes the join seven times smaller.
QUERY = """
COPY (
    WITH classes AS (
        SELECT damage, armor, count(*)::INT AS n, min(cheap_rank) AS cheap, min(dear_rank) AS dear
        FROM loadouts GROUP BY ALL
    ), reaches AS (
        SELECT a::INT AS boss_armor, d::INT AS boss_damage, n, cheap, dear,
            ((99 // greatest(1, d - armor) + 1) * greatest(1, damage - a))::INT AS reach
        FROM range({armors}) armors(a), range(1, {damages} + 1) damages(d), classes
    ), answers AS (
        SELECT boss_armor, boss_damage, h AS boss_hp,
            sum(CASE WHEN h <= reach THEN n ELSE 0 END)::INT AS wins,
            min(CASE WHEN h <= reach THEN cheap END) AS cheap,
            min(CASE WHEN h > reach THEN dear END) AS dear
        FROM reaches, range(1, {hps} + 1) hps(h) GROUP BY ALL
    )
    SELECT 100 AS player_hp, boss_armor, boss_damage, boss_hp, wins, 660 - wins AS losses,
        win.cost AS min_win_cost, win.name AS min_win_loadout,
        loss.cost AS max_loss_cost, loss.name AS max_loss_loadout
    FROM answers
    LEFT JOIN loadouts win ON win.cheap_rank = cheap
    LEFT JOIN loadouts loss ON loss.dear_rank = dear
    ORDER BY boss_armor, boss_damage, boss_hp
) TO '{out}' (FORMAT csv, USE_TMP_FILE false)
"""


def main() -> None:
    database = duckdb.connect()
    database.execute("SET enable_progress_bar = false")
    database.register("loadouts", loadouts())
    start = time.perf_counter()
    database.execute(QUERY.format(armors=int(sys.argv[1]), damages=DAMAGES, hps=HPS, out=sys.argv[2]))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
