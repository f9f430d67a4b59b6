# On a tag such as v0.3.0: builds an archive and a wheel on each system, and drafts a release of them.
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
        include:
          # A program runs on no older C library than it was built with, and many clusters have glibc 2.28.
          - { os: ubuntu-latest, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # So that Windows users need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - name: Give the container Rust and Python
        if: matrix.container
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >> "$GITHUB_PATH"
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-python@v7
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - run: pip install "maturin>=1.10,<2"
      - run: python scripts/release.py
      - name: Try the wheel, whose version must be the tag's
        run: |
          pip install dist/*.whl
          test "$(lootsweep --version | tr -d '\r')" = "lootsweep ${GITHUB_REF_NAME#v}"
          python -c "import lootsweep; assert lootsweep.Game().plan(2, 2, 2, 1, 1)['damage'] == [40]"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/lootsweep-*

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: sha256sum lootsweep-* > SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
