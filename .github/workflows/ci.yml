# This workflow has never been run, and nothing of Casebook's has been run on macOS or on Windows itself.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.system }}, Rust ${{ matrix.rust }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        # The second is `rust-version` in harness/Cargo.toml.
        rust: [stable, "1.89"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: The course's cases
        run: cargo test --locked
      - name: A handout, as a student uses it
        run: .ci/as-student target/student
      - name: Casebook's own tests
        # They were written on Linux, and some compare the compiler's own words.
        if: runner.os == 'Linux' && matrix.rust == 'stable'
        run: cargo test --locked --workspace
