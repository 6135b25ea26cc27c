# shellcheck shell=bash
# What the scripts share: packages and building. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

editor_packages=(
  g++ cmake ninja-build ccache pkg-config
  libfmt-dev nlohmann-json3-dev libutfcpp-dev libfast-float-dev
  libcmark-gfm-dev libcmark-gfm-extensions-dev libcsv-dev
  libcli11-dev libimgui-dev libstb-dev libglfw3-dev libfontconfig-dev python3-glad
  libcairo2-dev libpango1.0-dev libpng-dev libpugixml-dev libgraphviz-dev libxml2-dev zlib1g-dev libzstd-dev
  libgl1 libgl1-mesa-dri fonts-inter fonts-linuxlibertine fonts-font-awesome fonts-droid-fallback
)
test_packages=(catch2 xvfb xdotool x11-xkb-utils python3-jsonschema tiled poppler-utils assimp-utils)

# shellcheck disable=SC2034 # for the scripts that build for Windows
mingw=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix
  -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix)

say() {
  printf '%s\n' "$*" >&2
}

has_apt() {
  [[ -z ${WARREN_CONDA:-} && -e /etc/debian_version ]] && command -v apt-get >/dev/null
}

find_conda() {
  command -v micromamba || command -v mamba || command -v conda
}

# Makes the environment of environment.yml under build-tools, unless it is up to date, and activates it.
enter_environment() {
  local prefix=$root/build-tools/warren conda script
  if ! cmp -s "$root/environment.yml" "$prefix/environment.yml"; then
    if [[ $(uname) != Linux ]]; then
      say "These scripts are for Linux. docs/building.md says how to build here."
      return 2
    fi
    if ! conda=$(find_conda); then
      say "There is no apt here, so Warren gets its libraries with micromamba, mamba or conda. Install one, and run this again."
      say "micromamba is one file and needs no root: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
      return 2
    fi
    say "Fetching compilers and libraries into $prefix"
    rm -rf "$prefix"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$conda" env create -q -p "$prefix" -f "$root/environment.yml" </dev/null >&2
    cp "$root/environment.yml" "$prefix"
  fi
  export CONDA_PREFIX=$prefix CMAKE_PREFIX_PATH=$prefix PATH=$prefix/bin:$PATH WARREN_SKIP_MISSING=1
  set +eu # as conda's own scripts expect
  for script in "$prefix"/etc/conda/activate.d/*.sh; do
    # shellcheck disable=SC1090
    source "$script" >/dev/null
  done
  set -eu
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! has_apt; then
    say "This needs your system's equivalents of these Debian packages: $*"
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
  if has_apt; then install_packages "${editor_packages[@]}"; else enter_environment; fi
}

install_for_tests() {
  if has_apt; then
    install_packages "${editor_packages[@]}" "${test_packages[@]}" "$@"
  else
    enter_environment
    (($# == 0)) || install_packages "$@"
  fi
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
    if ! conda=$(find_conda); then
      say "This needs $1. Install that, or micromamba, with which this script fetches it."
      return 2
    fi
    "$conda" create -y -q -p "$prefix" -c conda-forge "$2" </dev/null >&2
  fi
  export PATH=$PATH:$prefix/bin:$prefix/lib/$1
}

# Where the JavaScript tools' package.json is, and so where they are installed.
node_tools=$root/tests/ports/web

install_node_tools() {
  command -v npm >/dev/null || install_packages nodejs npm
  (cd "$node_tools" && npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error) </dev/null >&2
}
