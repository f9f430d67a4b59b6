#!/usr/bin/env python3
"""Builds a release in dist/: this system's archive, the Python wheel, and SHA256SUMS.

It needs cargo, git and maturin. These variables change what it does:

WINDOWS_CARGO  a command like cargo that builds for Windows, such as a script that adds --target; it adds that archive
PROFILE        the cargo profile, in place of release
CARGO          the cargo for this system
"""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
DIST = PROJECT / "dist"
CARGO = os.environ.get("CARGO", "cargo")
PROFILE = os.environ.get("PROFILE", "release")
SHIPPED = ["README.md", "CHANGELOG.md", "LICENSE", "docs", "examples/*/*", "reports/*.svg"]
LICENCES = "LICENSE-DEPENDENCIES"
LICENCE_WORDS = ("licen", "copying", "copyright", "notice")


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=PROJECT, encoding="utf-8")


def licence_files(package: dict[str, Any], packages: list[dict[str, Any]]) -> list[Path]:
    """A helper that is published without them has those of its repository's other crates."""
    kin = [other for other in packages if package["repository"] and other["repository"] == package["repository"]]
    for crate in [package, *(other for other in kin if other["license"] == package["license"])]:
        paths = sorted(Path(crate["manifest_path"]).parent.iterdir())
        named = [path for path in paths if any(word in path.name.lower() for word in LICENCE_WORDS)]
        if files := [file for path in named for file in (sorted(path.iterdir()) if path.is_dir() else [path])]:
            return files
    raise SystemExit(f"found no licence text for {package['name']}; add its file's name to LICENCE_WORDS")


def licences(packages: list[dict[str, Any]], crate: str, target: str) -> str:
    """Of every crate that `crate` is built from. A text that several share is given once."""
    tree = output(CARGO, "tree", "--locked", "-p", crate, "-e", "normal", "--target", target, "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    summary = ["The Rust standard library: MIT OR Apache-2.0, https://github.com/rust-lang/rust"]
    users: dict[str, list[str]] = {}
    for package in packages:
        if package["source"] and (package["name"], f"v{package['version']}") in used:
            name = f"{package['name']} {package['version']}"
            summary.append(f"{name}: {package['license']}, {package['repository']}")
            for file in licence_files(package, packages):
                users.setdefault(file.read_text(encoding="utf-8").strip(), []).append(name)
    texts = [f"{'=' * 79}\n{', '.join(names)}\n\n{text}" for text, names in users.items()]
    return "\n\n".join(["lootsweep is built from these works.", "\n".join(summary), *texts]) + "\n"


def build_program(cargo: list[str], *flags: str) -> Path:
    build = ["build", "--locked", "--profile", PROFILE, "--bin", "lootsweep", *flags]
    messages = output(*cargo, *build, "--message-format", "json-render-diagnostics").splitlines()
    built = (json.loads(message).get("executable") for message in messages if message.startswith("{"))
    return Path(next(filter(None, built)))


def pack(program: Path, target: str, packages: list[dict[str, Any]]) -> None:
    version = next(package["version"] for package in packages if package["name"] == "lootsweep")
    name = f"lootsweep-{version}-{target}"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, name)
        for file in output("git", "ls-files", *SHIPPED).splitlines():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / file, folder / file)
        shutil.copy(program, folder)
        (folder / LICENCES).write_text(licences(packages, "lootsweep", target), encoding="utf-8")
        shutil.make_archive(str(DIST / name), "zip" if "windows" in target else "gztar", temporary, name)


def build_wheel(target: str, packages: list[dict[str, Any]]) -> None:
    # pyproject.toml puts it in the wheel.
    (PROJECT / LICENCES).write_text(licences(packages, "lootsweep-python", target), encoding="utf-8")
    try:
        output("maturin", "build", "--profile", PROFILE, "--out", str(DIST))
    finally:
        (PROJECT / LICENCES).unlink()


def main() -> None:
    if not shutil.which("maturin"):
        raise SystemExit("maturin builds the wheel; install it with: pip install maturin")
    packages = json.loads(output(CARGO, "metadata", "--locked", "--format-version", "1"))["packages"]
    host = output("rustc", "--print", "host-tuple").strip()
    DIST.mkdir(exist_ok=True)
    for old in DIST.glob("lootsweep-*"):
        old.unlink()

    # With --workspace the library is built as the wheel needs it, and so only once.
    pack(build_program([CARGO], "--workspace"), host, packages)
    build_wheel(host, packages)
    if cargo := os.environ.get("WINDOWS_CARGO"):
        program = build_program(shlex.split(cargo))
        if program.suffix != ".exe":
            raise SystemExit(f"WINDOWS_CARGO built {program}, which is not for Windows; make it add --target")
        # Cargo puts a cross build in TARGET/PROFILE.
        pack(program, program.parent.parent.name, packages)

    files = sorted(DIST.glob("lootsweep-*"))
    sums = "".join(f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    (DIST / "SHA256SUMS").write_bytes(sums.encode())
    print(sums, end="")


if __name__ == "__main__":
    main()
