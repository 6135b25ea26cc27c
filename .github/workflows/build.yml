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

  fonts:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/collect-fonts
      - uses: actions/upload-artifact@v4
        with:
          name: fonts
          path: build-tools/fonts

  # In each system's own shell: on Windows, bash would put its own `link` before the linker.
  pack:
    needs: fonts
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/build-tools/cache
    steps:
      - uses: actions/checkout@v4
      # vcpkg reads the manifest's baseline from its own history.
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build-tools/vcpkg
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with:
          name: fonts
          path: build-tools/fonts
      - uses: actions/cache@v4
        with:
          path: build-tools/cache
          key: vcpkg-${{ matrix.os }}-${{ github.run_id }}
          restore-keys: vcpkg-${{ matrix.os }}-
      - run: cmake -E make_directory build-tools/cache
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
        with:
          arch: x64
      - name: Install what vcpkg's ports build with
        if: runner.os == 'macOS'
        run: brew install autoconf autoconf-archive automake bison libtool ninja
      - name: Configure
        # Here, and not for the whole job, since the developer prompt overwrites VCPKG_ROOT.
        env:
          VCPKG_ROOT: ${{ github.workspace }}/build-tools/vcpkg
          CC: ${{ runner.os == 'Windows' && 'cl' || 'clang' }}
          CXX: ${{ runner.os == 'Windows' && 'cl' || 'clang++' }}
        run: cmake --preset vcpkg -DWARREN_TESTS=ON -DVCPKG_MANIFEST_FEATURES=tests
      - run: cmake --build --preset vcpkg
      - run: ctest --preset vcpkg --no-tests=error --parallel 4
      - run: cpack --preset vcpkg
      - uses: actions/upload-artifact@v4
        with:
          name: warren-${{ runner.os }}
          path: build-vcpkg/warren-*.zip

  # On a machine without vcpkg's libraries. It has no OpenGL for the window, and a compiler's DLLs and fonts of its own.
  start:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, program: warren.exe, examples: examples}
          - {os: macos-latest, program: Warren.app/Contents/MacOS/Warren, examples: Warren.app/Contents/Resources/examples}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: warren-${{ runner.os }}
      - shell: bash
        run: |
          unzip -q warren-*.zip -d Подвал
          cd Подвал
          PATH='' ./${{ matrix.program }} check ${{ matrix.examples }}/crypt.json | grep 'No problems'
          PATH='' ./${{ matrix.program }} convert ${{ matrix.examples }}/crypt.json crypt.pdf
          find . -name Inter-Regular.otf | grep .
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          cd Подвал
          ls vcruntime140.dll msvcp140.dll
          ./warren-editor.exe generate digger -o level.json
          test -s level.json
