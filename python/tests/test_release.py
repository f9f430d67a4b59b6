"""What a release must carry."""

import json
import runpy

import pytest
from conftest import PROJECT

release = runpy.run_path(str(PROJECT / "scripts/release.py"))


@pytest.mark.parametrize("target", ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"])
def test_every_crate_in_a_release_has_its_licence_text(target):
    packages = json.loads(release["output"]("cargo", "metadata", "--locked", "--format-version", "1"))["packages"]
    summary, *texts = release["licences"](packages, "lootsweep-python", target).split("=" * 79 + "\n")
    crates = {line.split(":")[0] for line in summary.splitlines()[3:] if line}
    covered = {crate for text in texts for crate in text.splitlines()[0].split(", ")}
    assert crates <= covered
    assert {"yaml-rust2", "pulp"} <= {crate.split()[0] for crate in crates}


def test_a_crate_with_no_licence_text_stops_the_release(tmp_path):
    (tmp_path / "bare").mkdir()
    bare = {"name": "bare", "repository": None, "license": "MIT", "manifest_path": tmp_path / "bare/Cargo.toml"}
    with pytest.raises(SystemExit, match="bare"):
        release["licence_files"](bare, [bare])
