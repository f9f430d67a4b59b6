"""Errors and warnings speak of keywords."""

import pickle
import warnings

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
        (lambda: Game(player_hp="lots").items(), "player_hp", "invalid value 'lots' for `player_hp`"),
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
    assert any(note.startswith("note: bosses: used the columns") for note in result.notes)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert game.fight("Rat", quiet=True).notes == []
    assert capfd.readouterr() == ("", "")
