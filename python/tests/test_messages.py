"""Errors and warnings speak of keywords."""

import pickle

import numpy
import pytest

import lootsweep
from lootsweep import Game

SHOP = [{"slot": "weapon", "name": "Club", "cost": 5, "damage": 4}, {"slot": "weapon", "name": "Axe", "cost": "lots"}]


@pytest.mark.parametrize(
    ("call", "keyword", "words"),
    [
        (lambda: Game(confidense=0.5), "confidense", "did you mean `confidence`?"),
        (lambda: Game().plan(1, hp=3), "hp", "plan has no keyword `hp`"),
        (lambda: Game().items(output="a.csv"), "output", "save the result with"),
        (lambda: Game(player_hp="lots").items(), "player_hp", 'invalid value "lots" for `player_hp`'),
        (lambda: Game(hit="damage +").items(), "hit", "`hit`"),
        (lambda: Game(ban="--hp").items(), "ban", '"--hp"'),
        (lambda: Game().fight(hp=5), "damage", "add damage=N armor=N"),
        (lambda: Game().items(columns=["nam"]), "columns", "`columns`"),
        (lambda: Game().sweep_bosses(hp=range(5, 5)), "hp", "is empty"),
        (lambda: Game().sweep_bosses(compact="no"), "compact", "True or False"),
        (lambda: Game(hp=object()), "hp", "cannot use"),
        (lambda: Game("absent.toml"), "game", "absent.toml"),
        (lambda: Game(bosses="absent.csv").items(), "bosses", "bosses: cannot read absent.csv"),
        (lambda: Game(shop=SHOP).loadouts(), "shop", 'shop, row 2, column "cost"'),
        (lambda: Game(shop=[]), "shop", "the list is empty"),
        (lambda: Game().fight(hp=1, damage=1, armor=1, log=True), "log", "fight has no keyword `log`"),
        (lambda: Game(play="listed").diff(ban="Dagger"), "play", "would count as the change"),
        (lambda: Game().check(deny="ded"), "deny", 'did you mean "dead"?'),
        (lambda: Game(damage=numpy.linspace(0, 1, 7)).sweep_bosses(), "damage", "places"),
        (lambda: Game(shop=7), "shop", "give a path, a data frame or a list of dicts"),
        (lambda: Game(moves=[{"name": "Hit", "efect": "b.hp -= 1"}]).items(), "moves", "efect"),
        (lambda: Game().diff(Game(confidence=0.5)), "new", "differ in `confidence`"),
    ],
)
@pytest.mark.filterwarnings("ignore::lootsweep.Warning")
def test_an_error_names_its_keyword(call, keyword, words):
    with pytest.raises(lootsweep.Error) as raised:
        call()
    error = pickle.loads(pickle.dumps(raised.value))
    assert words in str(error)
    assert error.keyword == keyword
    assert "tmp" not in str(error)


def test_an_error_has_its_kind():
    with pytest.raises(lootsweep.Error) as raised:
        Game().plan(5_000_000_000)
    assert raised.value.kind == "limit"


def test_a_warning_is_pythons_and_points_at_the_caller(capfd):
    game = Game(bosses=[{"name": "Rat", "hp": hp, "damage": 1, "armor": 0} for hp in (1, 2)])
    with pytest.warns(lootsweep.Warning, match='^several bosses are called "Rat"') as caught:
        result = game.fight("Rat")
    assert caught[0].filename == __file__
    assert any(note.startswith("warning: several bosses") for note in result.notes)
    assert "several bosses" not in repr(result)
    assert capfd.readouterr() == ("", "")


def test_quiet_hides_notes_but_no_warning():
    game = Game(bosses=[{"name": "Rat", "hp": hp, "damage": 1, "armor": 0} for hp in (1, 2)], boss="Rat")
    with pytest.warns(lootsweep.Warning):
        loud, quiet = game.check(), game.check(quiet=True)
    assert "note: the game has no budget, so no boss is unaffordable; `budget` gives one" in loud.notes
    assert quiet.notes == [note for note in loud.notes if note.startswith("warning: ")] != []


def test_a_suggested_keyword_can_be_pasted():
    game = Game(bosses=[{"name": "Old Rat", "hp": 1, "damage": 1, "armor": 0, "player_hp": 5}])
    with pytest.warns(lootsweep.Warning, match="overrides `player_hp`") as caught:
        game.sweep_bosses(player_hp=9)
    suggested = str(caught[0].message).split(" add ")[-1]
    assert eval(f"game.sweep_bosses({suggested})")["player_hp"] == [9]
