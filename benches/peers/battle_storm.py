"""The Wyrm's battle of benches/games/wyrmhold.toml in the Storm model checker: battle_storm.py

It prints the seconds taken to build and check the model, then the player's best chance.
"""

import tempfile
import time
from pathlib import Path

import stormpy

FULL_HP, BOSS_HP, MP, HERBS = 120, 140, 108, 6
# The same fight as lootsweep's flags.
FLAGS = [
    *(f"--player-hp={FULL_HP}", f"--hp={BOSS_HP}", f"--loadout={HERBS}x Herb"),
    *(f"--player-stat={stat}" for stat in ("level=18", f"mp={MP}", "atk=124", "dfn=92")),
    *(f"--boss-stat={stat}" for stat in ("atk=140", "dfn=200", "breathes=0.5", "fire=42")),
    *(f"--boss-stat={stat}=0" for stat in ("dodge", "frail", "ward", "wakeful", "knits")),
    *(f"--ban={move}" for move in ("Mend", "Spark", "Lull")),
]


def rolled(update: str, low: int, high: int, parts: int = 1) -> str:
    """Each value from low to high equally often, in one of so many equal parts of a turn."""
    return " + ".join(f"1/{parts * (high - low + 1)} : {update.format(value)}" for value in range(low, high + 1))


def model() -> str:
    ours, theirs = "hp > 0 & boss > 0 & turn = 0", "hp > 0 & boss > 0 & turn = 1"
    heal, hurt = f"(turn' = 1) & (hp' = min({FULL_HP}, hp + {{}}))", "(turn' = 0) & (hp' = max(0, hp - {}))"
    strike = "(turn' = 1) & (boss' = max(0, boss - {}))"
    herb, renew = heal + " & (herbs' = herbs - 1)", heal + " & (mp' = mp - 10)"
    return f"""mdp
module battle
  hp : [0..{FULL_HP}] init {FULL_HP};
  boss : [0..{BOSS_HP}] init {BOSS_HP};
  mp : [0..{MP}] init {MP};
  herbs : [0..{HERBS}] init {HERBS};
  turn : [0..1] init 0;
  [] {ours} -> {rolled(strike, 6, 12)};
  [] {ours} & herbs > 0 -> {rolled(herb, 22, 29)};
  [] {ours} & mp >= 10 -> {rolled(renew, 84, 99)};
  [] {theirs} -> {rolled(hurt, 42, 49, 2)} + {rolled(hurt, 23, 47, 2)};
  [] hp = 0 | boss = 0 -> true;
endmodule
"""


def chance() -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "battle.prism"
        path.write_text(model())
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties("Pmax=? [F boss = 0]", program)
    built = stormpy.build_model(program, properties)
    return float(stormpy.model_checking(built, properties[0]).get_value(built.initial_states[0]))


if __name__ == "__main__":
    start = time.perf_counter()
    answer = chance()
    print(time.perf_counter() - start, round(answer, 6))
