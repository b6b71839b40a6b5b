name: CI

on:
  push:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          # The last is the default. tests/install runs the notebooks on Colab's and Binder's.
          python-version: |
            3.13
            3.14
            3.15
      - run: bash .ci/run

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: make book test

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python -m pip install --constraint requirements.txt uv
      - run: uv pip install --system --constraints requirements.txt --group book --group dev --editable .
      - run: python -m coursetools build
      # Windows has no sandbox, so grading is left to WSL 2.
      - run: python -m pytest -n auto --ignore tests/grading
