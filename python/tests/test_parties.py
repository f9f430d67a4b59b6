"""Parties, tactics and routes as frames."""

import pandas
import pytest

import lootsweep

PARTY = pandas.DataFrame({"name": ["Ann", "Bo"], "hp": [9, 7], "damage": [2, 1]})
SHOP = [
    {"slot": "tool", "name": "Club", "cost": 3, "damage": 2, "for": None},
    {"slot": "tool", "name": "Axe", "cost": 8, "damage": 5, "for": "Ann"},
]
MOVES = [{"name": "Wait", "effect": "b.hp -= 0"}, {"name": "Attack"}]
FOES = {"name": ["Rat", "Ogre"], "hp": [3, 16], "damage": [1, 4], "armor": [0, 0], "gold": [2, 0], "exp": [0, 0]}


@pytest.fixture
def game():
    return lootsweep.Game(party=PARTY, shop=SHOP, bosses=FOES, moves=MOVES, quiet=True)


def test_members_choose_who_fights(game):
    def turns(members):
        return game.fight("Rat", members=members, loadout="(nothing)")["turns"]

    assert [turns(None), turns("Ann"), turns(["Bo"]), turns(["Ann", "Bo"])] == [[1], [2], [3], [1]]


def test_a_loadout_is_a_dict_by_member(game):
    judged = game.fight("Ogre", loadout={"Ann": "Axe", "Bo": ["Club"]})[0]
    assert (judged["cost"], judged["loadout"], judged["basis"]) == (11, "Ann: Axe; Bo: Club", "exact")


def test_written_tactics_can_be_played_by(game):
    best = game.fight("Ogre")["min_win_cost"]
    assert game.fight("Ogre", play="listed")["min_win_cost"] == [None] != best
    for rows in game.tactics("Ogre"), game.tactics("Ogre").to_pandas(), [{"move": "Attack"}]:
        assert game.fight("Ogre", tactics=rows)["min_win_cost"] == best


def test_a_seed_changes_a_simulated_chance(game):
    def row(seed):
        luck = {"hit": "chance(0.5) * damage", "odds": "simulated", "margin": 0.05, "effort": 0.01, "seed": seed}
        return game.fight("Ogre", loadout="Ann: Club", tactics=[{"move": "Attack"}], **luck)[0]

    assert (row(1)["basis"], row(1) == row(1), row(1) == row(2)) == ("simulated", True, False)


def test_moves_and_a_route(game):
    assert list(game.moves(boss="Ogre", columns=["member", "move"]).iter_rows()) == [
        (member, move) for member in ("Ann", "Bo") for move in ("Wait", "Attack")
    ]
    cave = game.campaign(route=[{"area": "Cave", "wild": "Rat", "fights": 2, "gold": 1, "boss": "Ogre"}])[0]
    assert (cave["area"], cave["gold"], cave["survival"]) == ("Cave", 5, 1)


def test_ranges_of_the_games_own_values(game):
    swept = game.sweep_bosses(boss="Rat", set={"Club.cost": range(1, 4, 2)}, budget=[5, 9])
    assert sorted(zip(swept["Club.cost"], swept["budget"], strict=True)) == [(1, 5), (1, 9), (3, 5), (3, 9)]
