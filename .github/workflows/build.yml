name: Tests and packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git, the checkout would be no repository.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ~/.cache
          key: tests-${{ github.run_id }}
          restore-keys: tests-
      - run: .ci/run

  pack:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      VCPKG_ROOT: ${{ github.workspace }}/build-tools/vcpkg
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/build-tools/cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build-tools/vcpkg
      - uses: actions/cache@v4
        with:
          path: build-tools/cache
          key: vcpkg-${{ matrix.os }}-${{ github.run_id }}
          restore-keys: vcpkg-${{ matrix.os }}-
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      - name: Install what vcpkg's ports build with
        if: runner.os == 'macOS'
        run: brew install autoconf autoconf-archive automake bison libtool
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Fetch the fonts
        run: |
          mkdir -p build-tools/cache build-tools/fonts
          micromamba create -y -p "$PWD/build-tools/conda" -c conda-forge font-inter fonticon-fontawesome6
          find build-tools/conda \( -name Inter-Regular.otf -o -name Inter-SemiBold.otf -o -name Inter-Bold.otf \
            -o -name Inter-Italic.otf -o -name 'Font Awesome 6 Free*' \) -exec cp {} build-tools/fonts \;
      - name: Build and pack
        env:
          CC: ${{ runner.os == 'Windows' && 'cl' || 'clang' }}
          CXX: ${{ runner.os == 'Windows' && 'cl' || 'clang++' }}
        run: |
          cmake --preset vcpkg -DWARREN_FONTS='build-tools/fonts/*'
          cmake --build --preset vcpkg
          build-vcpkg/warren convert examples/gaol.json build-vcpkg/gaol.png
          cpack --preset vcpkg
      - uses: actions/upload-artifact@v4
        with:
          name: warren-${{ runner.os }}
          path: build-vcpkg/warren-*.zip
