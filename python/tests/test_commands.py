"""Each method gives the rows that its command writes."""

import inspect
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import mypy.api
import pytest
from conftest import PROJECT

import lootsweep
from lootsweep import _keywords, _request

D20 = "examples/d20/game.toml"
EMBERFALL = "examples/emberfall/game.toml"
BOSS = {"hp": 100, "damage": 8, "armor": 2}
BOSS_FLAGS = "--hp 100 --damage 8 --armor 2"


def command(words):
    return subprocess.run(
        [sys.executable, "-m", "lootsweep", *shlex.split(words)], capture_output=True, text=True, check=False
    )


CASES = [
    (
        lambda: lootsweep.Game().sweep_bosses(hp=range(1, 1001), damage=[8, 30], armor=range(40, 0, -1)),
        "sweep bosses --hp 1..1000 --damage 8,30 --armor 1..40",
    ),
    (
        lambda: lootsweep.Game(ban=["Dagger", "Leather"]).sweep_bosses(hp=range(5, 300, 7), compact=True, shard="2/3"),
        "sweep bosses --ban Dagger --ban Leather --hp 5..299:7 --compact --shard 2/3",
    ),
    (
        lambda: lootsweep.Game(D20, confidence=0.75, boss_where={"chapter": [1, 2]}).sweep_bosses(),
        f"sweep bosses --game {D20} --confidence 0.75 --boss-where chapter=1 --boss-where chapter=2",
    ),
    (
        lambda: lootsweep.Game(table=[1.5, 4], colors=["sun", "moon"]).sweep_potions(max=9),
        "sweep potions --table 1.5,4 --colors sun,moon --max 9",
    ),
    (lambda: lootsweep.Game().sweep_potions(sorted=True), "sweep potions --sorted"),
    (lambda: lootsweep.Game(D20).fight("Smuggler"), f"fight --game {D20} --boss Smuggler"),
    (
        lambda: lootsweep.Game().fight(**BOSS, loadout=["Dagger", "Leather"]),
        f"fight {BOSS_FLAGS} --loadout 'Dagger | Leather'",
    ),
    (lambda: lootsweep.Game(confidence=0.5).plan(2, 2, 2, 1, 1), "plan 2 2 2 1 1"),
    (lambda: lootsweep.Game().plan([3, 1]), "plan 3 1"),
    (lambda: lootsweep.Game().plan({"blue": 2, "gray": 1}), "plan blue=2 gray=1"),
    (lambda: lootsweep.Game(slot={"ring": range(2)}).loadouts(), "loadouts --slot ring=0..1"),
    (lambda: lootsweep.Game(**BOSS).frontier(), f"frontier {BOSS_FLAGS}"),
    (
        lambda: lootsweep.Game(budget=90).best(by="a.damage / 3", budget=150, top=3),
        "best --by 'a.damage / 3' --budget 150 --top 3",
    ),
    (lambda: lootsweep.Game(D20).items(shard="1/2"), f"items --game {D20} --shard 1/2"),
    (
        lambda: lootsweep.Game(EMBERFALL).tune(boss="Bog Lurker", stat=["hp", "damage"], share=0.8, turns=(5, 20)),
        f"tune --game {EMBERFALL} --boss 'Bog Lurker' --stat hp,damage --share 0.8 --turns 5..20",
    ),
    (lambda: lootsweep.Game(EMBERFALL).check(only="unwinnable"), f"check --game {EMBERFALL} --only unwinnable"),
    (lambda: lootsweep.Game().diff(set={"Dagger.cost": 9}, exit_code=True), "diff --set Dagger.cost=9 --exit-code"),
    (lambda: lootsweep.Game().diff(lootsweep.Game(set={"Dagger.cost": 9})), "diff --set Dagger.cost=9"),
    (lambda: lootsweep.Game().diff(lootsweep.Game(ban="Dagger")), "diff --ban Dagger"),
    (lambda: lootsweep.Game(D20).diff(D20, quiet=True), f"diff {D20} {D20} --quiet"),
]


@pytest.mark.parametrize(("method", "words"), CASES, ids=[words for _, words in CASES])
def test_a_method_gives_its_commands_rows(method, words):
    result, written = method(), command(f"{words} --format json")
    assert (list(result), result.exit_code) == (json.loads(written.stdout), written.returncode)
    assert result.columns == command(f"{words} --format csv").stdout.splitlines()[0].split(",")


def test_every_command_that_writes_a_table_is_a_method():
    def listed(words):
        return re.findall(r"^  ([a-z]+)  ", command(f"{words} --help").stdout, re.MULTILINE)

    names = [*listed(""), *(f"sweep {name}" for name in listed("sweep"))]
    tables = {name.replace(" ", "_") for name in names if "--no-header" in command(f"{name} --help").stdout}
    assert tables == {name for name in vars(lootsweep.Commands) if not name.startswith("_")}


def test_moves_are_those_of_a_file(tmp_path):
    (tmp_path / "moves.toml").write_text("""
        moves = [{ name = "Attack" }, { name = 'Sip "Élan"', uses = { herbs = 1 }, effect = "a.hp += 9" }]
        boss_moves = [{ name = "Bite", weight = 3 }, { name = "Maul", weight = 1, effect = "b.hp -= 9" }]
    """)
    game = lootsweep.Game(
        moves=[{"name": "Attack"}, {"name": 'Sip "Élan"', "uses": {"herbs": 1}, "effect": "a.hp += 9"}],
        boss_moves=[{"name": "Bite", "weight": 3}, {"name": "Maul", "weight": 1, "effect": "b.hp -= 9"}],
        player_stat={"herbs": 1},
        player_hp=20,
    )
    flags = "--moves moves.toml --player-stat herbs=1 --player-hp 20 --hp 20 --damage 4 --armor 0 --loadout Dagger"
    plan = game.tactics(hp=20, damage=4, armor=0, loadout="Dagger")
    assert list(plan) == json.loads(command(f"tactics {flags} --format json").stdout)
    assert 'Sip "Élan"' in plan["move"]


def test_help_and_completion_know_the_keywords():
    assert "confidence" in inspect.signature(lootsweep.Game().fight).parameters
    assert "log" not in inspect.signature(lootsweep.Game().fight).parameters
    assert "    top: How many builds" in lootsweep.Game.best.__doc__


def test_the_command_has_the_programs_exit_status_and_version():
    assert command("--version").stdout == f"lootsweep {lootsweep.__version__}\n"
    refused = command("fight --hp 1")
    assert (refused.returncode, "--damage N" in refused.stderr) == (2, True)


def test_the_typed_keywords_are_the_commands_flags():
    def by_place(method):
        return set(method.__code__.co_varnames[1 : method.__code__.co_argcount]) | {"counts"}

    for name, flags in _request.COMMANDS.items():
        typed = getattr(_keywords, name.title().replace(" ", "")).__annotations__
        assert set(typed) == set(flags) - by_place(getattr(lootsweep.Commands, name.replace(" ", "_"))), name
    assert set(_keywords.Game.__annotations__) == set(_request.ALL_KEYWORDS) - {"game", "new", "counts"}


def test_mypy_catches_a_wrong_keyword(monkeypatch):
    lines = [
        "import lootsweep",
        "game = lootsweep.Game(confidence=0.5, shop=[{'name': 'Axe'}], set={'Axe.cost': 1})",
        "game.sweep_bosses(hp=range(1, 9), patch=game.tune(share=0.8))[:1].to_arrow",
        "lootsweep.Game(confidance=0.5)",
        "game.fight('Rat', confidance=0.5)",
        "game.stream.items(compact=True)",
        "game.check(odds='guessed')",
    ]
    monkeypatch.setenv("MYPYPATH", str(PROJECT / "python"))
    report, _, _ = mypy.api.run(["--follow-imports=silent", "--no-site-packages", "-c", "\n".join(lines)])
    assert re.findall(r":(\d+): error", report) == ["4", "5", "6", "7"], report


def test_a_game_that_stays_loaded_sees_each_edit():
    game, roster = lootsweep.Game(EMBERFALL), Path("examples/emberfall/bosses.csv")
    first = game.fight("Bog Lurker")
    again = game.fight("Bog Lurker")
    assert (list(again), again.notes) == (list(first), first.notes)
    assert game.fight("Bog Lurker", set={"Bog Lurker.hp": 5})["boss_hp"] == [5]
    assert game.fight("Bog Lurker")["boss_hp"] == [130]
    before = roster.stat()
    roster.write_bytes(roster.read_bytes().replace(b"Bog Lurker,130", b"Bog Lurker,180"))
    os.utime(roster, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert game.fight("Bog Lurker")["boss_hp"] == [180]
