"""The classic shop's loadouts, listed without lootsweep, for the two sweeping peers."""

from itertools import combinations, product

import numpy as np
import pyarrow as pa

HPS, DAMAGES = 1000, 100
WEAPONS = [("Dagger", 8), ("Shortsword", 10), ("Warhammer", 25), ("Longsword", 40), ("Greataxe", 74)]
ARMORS = [("Leather", 13), ("Chainmail", 31), ("Splintmail", 53), ("Bandedmail", 75), ("Platemail", 102)]
ITEMS = (
    [(name, cost, 4 + index, 0) for index, (name, cost) in enumerate(WEAPONS)]
    + [(name, cost, 0, 1 + index) for index, (name, cost) in enumerate(ARMORS)]
    + [(f"Damage +{bonus}", cost, bonus, 0) for bonus, cost in enumerate((25, 50, 100), 1)]
    + [(f"Defense +{bonus}", cost, 0, bonus) for bonus, cost in enumerate((20, 40, 80), 1)]
)


def loadouts() -> pa.Table:
    """Each with its rank from the cheapest and from the dearest, ties broken as lootsweep does."""
    slots = [(range(5), [1]), (range(5, 10), [0, 1]), (range(10, 16), [0, 1, 2])]
    picks = ([pick for count in counts for pick in combinations(items, count)] for items, counts in slots)
    bought = sorted((sum(parts, ()) for parts in product(*picks)), key=lambda places: (len(places), places))
    cost, damage, armor = np.array([np.sum([ITEMS[place][1:] for place in places], axis=0) for places in bought]).T
    return pa.table(
        {
            "name": [" | ".join(ITEMS[place][0] for place in places) for places in bought],
            "cost": cost,
            "damage": damage,
            "armor": armor,
            "cheap_rank": cost.argsort(kind="stable").argsort(),
            "dear_rank": (-cost).argsort(kind="stable").argsort(),
        }
    )
