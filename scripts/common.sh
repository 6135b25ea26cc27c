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
