name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    steps:
      - run: apt-get update -qq && apt-get install -y -qq make
      - uses: actions/checkout@v4
      - run: .ci/run

  macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v4
      # The package needs Swift 6.3, which may be newer than the image's default Xcode.
      - run: sudo xcode-select --switch "$(printf '%s\n' /Applications/Xcode_26*.app | sort -V | tail -1)"
      - run: make lint demo strict install-test consumer-test
