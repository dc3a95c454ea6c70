name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    # Ubuntu packages Chromium only as a snap, so the checks run on Debian.
    container: node:${{ matrix.node }}-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "22"]
    steps:
      - uses: actions/checkout@v6
      # The install tests clone the checkout, which belongs to another user than the container's.
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
