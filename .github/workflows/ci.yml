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
  linux:
    name: Linux
    runs-on: ubuntu-24.04
    # Debian, since Ubuntu's Chromium is a snap, which does not run in a container.
    container:
      image: swift:6.3-bookworm
      # So that a server which a test has stopped is reaped, and does not seem to run on.
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install make and Python
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends make python3
      - name: Run every check, with the release build
        run: CONSUMER="" .ci/run
      - run: make prebuilt

  # The default Xcode of macos-26 is 26.0 or later, which has Swift 6.2 or later.
  macos:
    name: macOS
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: swift --version
      - run: make test
      - run: make demo
      - run: make docs

  ios:
    name: iOS, tvOS, watchOS and visionOS
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: xcodebuild -version
      - run: make setup
      # Xcode makes a scheme for each product, and builds for the versions that Package.swift names.
      - name: Build the libraries
        run: |
          for platform in iOS tvOS watchOS visionOS; do
            for scheme in RestGenRuntime RestGenLive RestGenMock RestGenSQLite RestGenXML; do
              xcodebuild build -quiet -scheme "$scheme" -configuration Release \
                -destination "generic/platform=$platform" -skipPackagePluginValidation CODE_SIGNING_ALLOWED=NO
            done
          done
      # One architecture, since the plugin's tool is built for each, and Homebrew's libyaml has only its own.
      - name: Build a SwiftUI app with the plugin
        working-directory: Examples/Chores
        run: |
          xcodebuild build -quiet -scheme Chores -destination "generic/platform=iOS Simulator" \
            -skipPackagePluginValidation CODE_SIGNING_ALLOWED=NO ARCHS=arm64
