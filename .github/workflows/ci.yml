name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          # The last is the default. 3.13 is Colab's, and 3.15 the newest for `make demo`.
          python-version: |
            3.15
            3.13
            3.11
      - run: bash .ci/run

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
      - run: python -m pytest -q -m "slow or not slow" tests/test_platforms.py tests/grading/test_launchers.py
