name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          # The last is the default, and 3.13 is Colab's.
          python-version: |
            3.13
            3.11
      - run: bash .ci/run

  full:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          # 3.15 is the newest, for `make demo`.
          python-version: |
            3.15
            3.13
            3.11
      - run: bash .ci/install full
      - run: PEGBOARD_REQUIRE_ALL=1 make test-full

  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -c constraints.txt -e ".[dev]"
      - run: pegboard demo
      - run: python -m pytest -q -m "slow or not slow" tests/test_platforms.py tests/sandbox/test_launchers.py
