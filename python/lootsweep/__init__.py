"""Exact, parallel search over RPG fights.

>>> import lootsweep
>>> lootsweep.Game().fight(hp=100, damage=8, armor=2)[0]["min_win_cost"]
91

A `Game` has a method for each command that writes a table, and its keywords are the commands' flags.
"""

from . import _engine
from ._errors import Error, Warning
from ._game import Commands, Game
from ._result import Result, Stream

__all__ = ["Commands", "Error", "Game", "Result", "Stream", "Warning"]
__version__: str = _engine.VERSION
