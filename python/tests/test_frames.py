"""Frames in, and frames out."""

import importlib.util
import pickle
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pytest

import lootsweep

SHOP = {
    "slot": ["weapon", "weapon", "shield"],
    "name": ['=Épée, "fine"', "<b>槍", "007"],
    "cost": [0.1 + 0.2, 1200.125, 2.0],
    "damage": [4, 9, None],
    "armor": [None, None, 2],
}
LOADOUTS = [
    (0.3, 4, 0, 100, '=Épée, "fine"'),
    (2.3, 4, 2, 100, '=Épée, "fine" | 007'),
    (1200.125, 9, 0, 100, "<b>槍"),
    (1202.125, 9, 2, 100, "<b>槍 | 007"),
]


@pytest.mark.parametrize(
    "frame",
    [
        SHOP,
        {**SHOP, "cost": [Decimal("0.30"), Decimal("1200.125"), Decimal(2)]},
        pandas.DataFrame(SHOP),
        pandas.DataFrame(SHOP).convert_dtypes(),
        pandas.DataFrame(SHOP).astype({"cost": "float32", "slot": "category"}),
        pandas.DataFrame(SHOP).set_index("name"),
        pandas.DataFrame(SHOP).set_index("name").rename_axis(None),
        pyarrow.table({**SHOP, "name": [name.encode() for name in SHOP["name"]]}),
        polars.DataFrame(SHOP),
        polars.DataFrame(SHOP).to_dicts(),
        pyarrow.table(SHOP),
    ],
)
def test_any_frame_is_a_shop(frame):
    assert sorted(lootsweep.Game(shop=frame).loadouts().iter_rows()) == LOADOUTS


def test_frames_give_what_their_files_give():
    def sweep(read):
        shop, bosses = (read(f"examples/emberfall/{name}.csv") for name in ("items", "bosses"))
        return list(lootsweep.Game("examples/emberfall/game.toml", shop=shop, bosses=bosses).sweep_bosses())

    assert sweep(pandas.read_csv) == sweep(polars.read_csv) == sweep(Path)


def test_levels_and_patches_are_frames_too():
    game = lootsweep.Game(levels=pandas.DataFrame({"level": [1, 2], "hp": [10, 100]}), hp=100, damage=8, armor=2)
    assert game.sweep_bosses(level=numpy.arange(1, 3))["min_win_cost"] == [None, 91]
    patch = [{"kind": "item", "name": "Longsword", "field": "cost", "value": 39}]
    assert game.fight(level=2, patch=patch)["min_win_cost"] == [90]


def test_encounters_are_a_frame_or_a_list_of_foes():
    foes = polars.DataFrame({"name": ["Bat", "Orc"], "hp": [5, 60], "damage": [6, 9], "armor": [0, 1]})
    game = lootsweep.Game(bosses=foes, encounters=pandas.DataFrame({"name": ["Cave"], "foes": ["Bat | Bat > Orc"]}))
    columns = ["boss_hp", "boss_damage", "min_win_cost"]
    assert list(game.sweep_bosses(columns=columns).iter_rows()) == [(70, None, 38)]
    assert list(game.fight("Bat | Bat > Orc", columns=columns).iter_rows()) == [(70, None, 38)]
    assert game.tactics("Cave")["foe"][0] == "Bat #1"
    assert game.diff(set={"Bat.damage": 20})["change"] == ["harder"]


def test_tunes_result_is_a_patch():
    game = lootsweep.Game("examples/emberfall/game.toml", boss=["Bog Lurker", "Ash Dragon"])
    patch = game.tune(share=0.8)
    tuned = {row["boss"]: row["boss_hp"] for row in game.sweep_bosses(patch=patch)}
    assert [tuned[name] for name in patch["name"]] == patch["value"] != patch["old"]
    assert list(game.sweep_bosses(patch=patch.to_pandas()[:0])) == list(game.sweep_bosses())


def test_a_games_roster_does_not_stand_in_the_way_of_one_boss():
    game = lootsweep.Game(bosses=[{"name": "Rat", "hp": 1, "damage": 1, "armor": 0}])
    assert game.fight(hp=100, damage=8, armor=2)["min_win_cost"] == [91]
    assert game.fight("Rat")["min_win_cost"] == [8]


def test_two_shops_are_compared_and_a_game_keeps_its_own_copy():
    shop = pandas.DataFrame(SHOP)
    old = lootsweep.Game(shop=shop, hp=4, damage=1, armor=0)
    shop.loc[0, "cost"] = 0.5
    for new in shop, lootsweep.Game(shop=shop, hp=4, damage=1, armor=0):
        assert list(old.diff(new, columns=["old_min_win_cost", "new_min_win_cost"]).iter_rows()) == [(0.3, 0.5)]


@pytest.fixture
def sweep():
    columns = ["boss_hp", "min_win_cost", "min_win_chance", "min_win_loadout"]
    return lootsweep.Game(shop=SHOP).sweep_bosses(hp=[4, 900, 9999], damage=1, armor=0, columns=columns)


def test_each_library_takes_the_result_with_its_types(sweep):
    rows = [(4, 0.3, 1.0, '=Épée, "fine"'), (900, 1200.125, 1.0, "<b>槍"), (9999, None, None, None)]
    table = pyarrow.table(sweep)
    table.validate(full=True)
    assert table.schema.types == [pyarrow.int64(), pyarrow.float64(), pyarrow.float64(), pyarrow.string()]
    assert [tuple(row.values()) for row in table.to_pylist()] == rows
    assert polars.DataFrame(sweep).rows() == sweep.to_polars().rows() == rows
    assert duckdb.sql("FROM sweep").fetchall() == rows
    assert list(pickle.loads(pickle.dumps(sweep)).iter_rows()) == rows
    assert list(sweep.to_pandas().dtypes[:3]) == ["int64", "float64", "float64"]


def test_pandas_needs_no_pyarrow(sweep, monkeypatch):
    through_arrow = sweep.to_pandas()
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    pandas.testing.assert_frame_equal(sweep.to_pandas(), through_arrow)


def test_an_empty_table_keeps_its_columns():
    nothing = lootsweep.Game().diff(set={"Dagger.cost": 8})
    assert (len(nothing), list(nothing)) == (0, [])
    assert pyarrow.table(nothing).schema.field("new_min_win_cost").type == pyarrow.int64()
    assert "0 rows" in repr(nothing)


def test_counts_past_63_bits_stay_exact():
    shop = [
        {"slot": f"s{slot}", "name": f"{slot}-{item}", "cost": 1, "damage": 0}
        for slot in range(22)
        for item in range(9)
    ]
    assert lootsweep.Game(shop=shop).fight(hp=1, damage=1, armor=0)["wins"] == [str(10**22)]


def test_a_result_shows_its_ends_and_keeps_text_as_text(sweep):
    assert (len(sweep), sweep[-1]["boss_hp"]) == (3, 9999)
    assert "<td>&lt;b&gt;槍</td>" in sweep._repr_html_()
    lines = repr(lootsweep.Game().sweep_bosses(hp=range(1, 70001), damage=1, armor=0, columns="boss_hp")).split()
    assert lines[10:13] + lines[-3:] == ["10", "...", "69991", "70000", "70,000", "rows"]


@pytest.mark.parametrize("rows", [slice(1), slice(-3, None), slice(5, 2), slice(None, None, -9001), slice(9, 69000, 7)])
def test_a_slice_is_a_table(rows):
    result = lootsweep.Game().sweep_bosses(hp=range(1, 70001), damage=1, armor=0, columns=["boss_hp", "wins"])
    assert pyarrow.table(result[rows])["boss_hp"].to_pylist() == list(range(1, 70001))[rows]


def test_a_schema_with_other_columns_is_refused(sweep):
    stream, schema = lootsweep.Game().stream.loadouts(), pyarrow.schema([("cost", pyarrow.int64())])
    for table in sweep, stream:
        with pytest.raises(ValueError, match="not the schema's 1"):
            pyarrow.RecordBatchReader.from_stream(table, schema)
    own = pyarrow.table(sweep).schema
    assert pyarrow.RecordBatchReader.from_stream(sweep, own).read_all().num_rows == 3


def test_frames_are_read_from_memory(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "no such folder")
    assert len(lootsweep.Game(shop=SHOP, moves=[{"name": "Attack"}]).loadouts()) == 4


def test_importing_it_and_asking_imports_none_of_them():
    script = "import lootsweep, sys; repr(lootsweep.Game().items()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "polars", "pyarrow", "numpy", "duckdb"} & set(loaded)
