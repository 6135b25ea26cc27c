# shellcheck shell=bash
# What the scripts share: packages and building. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

editor_packages=(
  g++ cmake ninja-build ccache pkg-config
  libfmt-dev nlohmann-json3-dev libcli11-dev libimgui-dev libstb-dev libglfw3-dev libfontconfig-dev python3-glad
  libcairo2-dev libpango1.0-dev libpng-dev libpugixml-dev libgraphviz-dev zlib1g-dev libzstd-dev
  libgl1 libgl1-mesa-dri fonts-inter fonts-font-awesome fonts-droid-fallback
)
test_packages=(catch2 xvfb xdotool x11-xkb-utils python3-jsonschema tiled poppler-utils assimp-utils)

# shellcheck disable=SC2034 # for the scripts that build for Windows
mingw=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix
  -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix)

say() {
  printf '%s\n' "$*" >&2
}

# Installs those of the named Debian packages that are missing. Elsewhere, lists them before the first build.
install_packages() {
  if [[ ! -e /etc/debian_version ]] || ! command -v apt-get >/dev/null; then
    [[ -e $root/build/build.ninja ]] || say "Warren needs your system's equivalents of these Debian packages: $*"
    return 0
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing: ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "That takes root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
      return 2
    fi
    as_root=(sudo)
  fi
  # One unreachable source must not keep the others' packages away.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

install_for_editor() {
  install_packages "${editor_packages[@]}"
}

install_for_tests() {
  install_packages "${editor_packages[@]}" "${test_packages[@]}" "$@"
}

# configure PRESET [CMAKE ARGUMENTS]
configure() {
  cmake -S "$root" --log-level=WARNING --preset "$@" </dev/null >&2
}

# build_c_library FOLDER [CMAKE ARGUMENTS], for another toolchain.
build_c_library() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DWARREN_EDITOR=OFF \
    -DCMAKE_PROJECT_INCLUDE="$root/third_party/headers_only.cmake" "${@:2}" </dev/null >&2
  cmake --build "$1" --target warren_c >&2
}

# conda_tool PROGRAM PACKAGE: unless the program is there, installs a package of conda-forge's under build-tools, and
# puts it on the path.
conda_tool() {
  command -v "$1" >/dev/null && return 0
  local prefix=$root/build-tools/$1 conda
  if [[ ! -d $prefix/conda-meta ]]; then
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
      say "This needs $1. Install that, or micromamba, with which this script fetches it."
      return 2
    fi
    "$conda" create -y -q -p "$prefix" -c conda-forge "$2" </dev/null >&2
  fi
  export PATH=$PATH:$prefix/bin:$prefix/lib/$1
}

# The tools that package.json lists.
install_node_tools() {
  command -v npm >/dev/null || install_packages nodejs npm
  (cd "$root" && npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error) </dev/null >&2
}
