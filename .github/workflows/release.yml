# On a tag such as v0.2.0: builds an archive and a wheel on each system, and drafts a release of them.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # An older Ubuntu, because a program runs on no older C library than it was built with.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      # So that Windows users need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "maturin>=1.10,<2"
      - run: python scripts/release.py
      - name: Try the wheel, whose version must be the tag's
        run: |
          pip install dist/*.whl
          test "$(lootsweep --version | tr -d '\r')" = "lootsweep ${GITHUB_REF_NAME#v}"
          python -c "import lootsweep; assert lootsweep.Game().plan(2, 2, 2, 1, 1)['damage'] == [40]"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/lootsweep-*

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum lootsweep-* > SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
