# shellcheck shell=bash disable=SC2034
# The Debian packages that mote needs, and how they are installed.

BUILD_PACKAGES=(gcc make ccache cmake pkg-config libc6-dev lua5.4 liblua5.4-dev libsdl2-dev python3-glad libcglm-dev libstb-dev
  libgl-dev libegl-dev libegl-mesa0 libgl1-mesa-dri)
BUILD_PACKAGES+=(zlib1g-dev dpkg-dev) # for zips, and to unpack the sources of Lua and minizip
BUILD_PACKAGES+=(libexpat1-dev libcjson-dev libtiff-dev) # for mote import
BUILD_PACKAGES+=(g++ libimgui-dev fonts-dejavu-core) # for the editor
TEST_PACKAGES=(lua-busted lua-filesystem lua-dkjson xvfb xdotool)
TEST_PACKAGES+=(git luarocks file love zip unzip libluajit-5.1-dev liblua5.1-0-dev) # for the specs of what is installed
LINT_PACKAGES=(git clang-format clang-tidy lua-check lua-dkjson lua-filesystem glslang-tools shellcheck)

is_installed() { [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -cx installed)" -gt 0 ]; }

need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed for you. mote needs the equivalents of: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package; do is_installed "$package" || missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing missing packages with apt-get: ${missing[*]}"
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "That needs root, and there is no sudo. Install them, and try again." >&2 && return 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq || echo "Some package lists did not update. Going on with the rest." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}
