# Publishes xlink.exe, the Linux command and the npm tarball when a tag such as v0.1.0 is pushed.
# Started by hand, it builds and tests them and keeps them as an artifact of the run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the version in package.json
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version package.json)"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build and test
        run: scripts/test build node windows
      - name: Gather the files
        run: scripts/build release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: "[Which file to take, and how to start](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/docs/install.md)"
        run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --title "Linkwright ${GITHUB_REF_NAME#v}" --notes "$NOTES"
