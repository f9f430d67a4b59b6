import doctest
from pathlib import Path

from conftest import PROJECT

import lootsweep


def test_the_manuals_examples_print_what_it_shows():
    failed, tried = doctest.testfile(str(PROJECT / "docs/python.md"), module_relative=False)
    assert (failed, tried > 10) == (0, True)
    assert Path("costs.png").read_bytes().startswith(b"\x89PNG")


def test_the_packages_own_example():
    assert doctest.testmod(lootsweep) == (0, 2)
