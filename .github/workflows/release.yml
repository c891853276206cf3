name: Release archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, so that the archive runs on older C libraries too.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      CARGO_TARGET_DIR: target
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: scripts/release
      - name: Check that released replays give the same hashes on this system
        run: |
          for replay in tests/corpus/*/replays/*.antreplay; do
            target/release/antfront verify "$replay"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: antfront-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error
