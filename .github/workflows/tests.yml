name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # With CI set, a test fails where it would skip for want of a program, such as nginx.
      - if: runner.os != 'Windows'
        run: env -u CI python3 run.py test
      - if: runner.os == 'Windows'
        shell: cmd
        env:
          PY_PYTHON: ${{ matrix.python }}
        run: |
          set CI=
          set PATH=%PATH%;C:\Program Files (x86)\Microsoft\Edge\Application
          py run.py test
