"""The duel of examples/duel.rs in icepool: duel_icepool.py PLAYER_HP BOSS_HP

It prints the seconds taken, then the player's chance.
"""

import sys
import time

from icepool import Die, d8, d20

# Far below the ninth place.
NEGLIGIBLE = 1e-11


def attack(dice: Die[int], bonus: int, to_hit: int, armor_class: int) -> Die[int]:
    def damage(roll: int) -> Die[int] | int:
        if roll == 20:
            return dice + dice + bonus
        return dice + bonus if roll > 1 and roll + to_hit >= armor_class else 0

    return d20.map(damage)


def chance(player_hp: int, boss_hp: int) -> float:
    """The sides are independent, so each has a die of its own. A chain over both sides' hp is far slower."""
    ours, theirs = attack(d8, 3, 5, 11), attack(2 @ d8, 4, 6, 18)
    dealt, taken, won, boss_stands = Die([0]), Die([0]), 0.0, 1.0
    while True:
        player_stands = float(taken.probability("<", player_hp))
        if player_stands * boss_stands < NEGLIGIBLE:
            return won
        dealt = (dealt + ours).clip(max_outcome=boss_hp)
        before, boss_stands = boss_stands, float(dealt.probability("<", boss_hp))
        won += player_stands * (before - boss_stands)
        taken = (taken + theirs).clip(max_outcome=player_hp)


if __name__ == "__main__":
    start = time.perf_counter()
    answer = chance(int(sys.argv[1]), int(sys.argv[2]))
    print(time.perf_counter() - start, f"{answer:.12f}")
