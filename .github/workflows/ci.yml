name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  QT_LIBRARIES: >-
    libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-shape0
    libxcb-render-util0 fonts-noto-core fonts-noto-cjk

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", versions: lowest-direct }
          - { os: ubuntu-latest, python: "3.13", versions: highest }
          - { os: windows-latest, python: "3.13", versions: highest }
          - { os: macos-latest, python: "3.13", versions: highest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update -q && xargs sudo apt-get install -yq <<<"$QT_LIBRARIES"
      - name: Install
        run: |
          python -m pip install uv
          uv pip install --system --resolution ${{ matrix.versions }} -r pyproject.toml
          uv pip install --system -r pyproject.toml --extra test --extra lint
      - name: Lint
        if: runner.os == 'Linux' && matrix.versions == 'highest'
        run: ruff format --check . && ruff check . && mypy && lint-imports
      - run: python -m pytest -n auto --dist loadfile

  build:
    strategy:
      fail-fast: false
      matrix:
        # The app for Linux needs a glibc as new as that of the system that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update -q && xargs sudo apt-get install -yq xvfb <<<"$QT_LIBRARIES"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - run: python resources/packaging/build.py
      - name: Unpack, and run the self-test
        if: runner.os == 'Linux'
        run: |
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          xvfb-run "$RUNNER_TEMP/FitScope/fitscope" --self-test
      - name: Install, and run the self-test
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*-setup.exe) /S -Wait
          & "$env:LOCALAPPDATA/Programs/FitScope/fitscope.exe" --self-test
      - name: Unpack, and run the self-test
        if: runner.os == 'macOS'
        run: |
          ditto -x -k dist/*.zip "$RUNNER_TEMP"
          "$RUNNER_TEMP/FitScope.app/Contents/MacOS/fitscope" --self-test
      - uses: actions/upload-artifact@v4
        with:
          name: FitScope-${{ runner.os }}
          path: dist/FitScope-*
          compression-level: 0
          if-no-files-found: error
