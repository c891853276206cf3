name: Release

on:
  push:
    tags: ["v*"]
  # Builds everything, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST_VERSION: "1.95"

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # In an old system, so that the programs also run with its C library.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 150
    env:
      CARGO_TARGET_DIR: target
    steps:
      - name: Install what a runner has and a container lacks
        if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates curl git
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --no-self-update --target wasm32-unknown-unknown
          rustup default "$RUST_VERSION"
      - name: Check that the tag is this version
        if: github.ref_type == 'tag'
        run: grep -q "^version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: scripts/release
      - name: Check that released replays give the same hashes on this system
        run: |
          for replay in tests/corpus/*/replays/*.antreplay; do
            target/release/antfront verify "$replay"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  advisories:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked cargo-audit
      - run: cargo audit

  image:
    needs: [archive, advisories]
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - run: docker build --file deploy/Dockerfile --tag antfront-server .
      - run: docker run --rm antfront-server --version
      - name: Publish it
        if: github.ref_type == 'tag' && github.event_name == 'push'
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            image=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/antfront-server:$tag
            docker tag antfront-server "$image"
            docker push "$image"
          done

  publish:
    if: github.ref_type == 'tag' && github.event_name == 'push'
    needs: image
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: cd dist && sha256sum -- antfront* >SHA256SUMS
      - name: Publish the release, with its part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v heading="## ${GITHUB_REF_NAME#v}" '/^## / { ours = $0 == heading; next } ours' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "Antfront ${GITHUB_REF_NAME#v}" --notes-file notes.md
