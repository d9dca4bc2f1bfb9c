name: Release

on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  generator:
    strategy:
      matrix:
        include:
          # An old glibc, so that the tool runs on the newer ones too.
          - {runner: ubuntu-24.04, image: "swift:6.3-jammy"}
          - {runner: ubuntu-24.04-arm, image: "swift:6.3-jammy"}
          - {runner: macos-26, image: ""}
          - {runner: macos-26-intel, image: ""}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: Scripts/install-dependencies build
      - run: Scripts/build-generator generators
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: generators

  publish:
    needs: generator
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: generators
          merge-multiple: true
      - run: python3 Scripts/bundle.py generators restgen-prebuilt
      - run: zip -qr restgen-prebuilt.zip restgen-prebuilt
      - run: gh release create "$GITHUB_REF_NAME" restgen-prebuilt.zip --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
