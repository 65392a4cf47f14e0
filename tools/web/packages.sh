# shellcheck shell=bash disable=SC2034
# What the web's build, specs and linters need, besides tools/packages.sh.

WEB_PACKAGES=(emscripten webp make ccache cmake dpkg-dev lua5.4 lua-dkjson python3-glad libcglm-dev libstb-dev)

# Installs what package-lock.json lists, unless that has been done. Run it in the repository's root.
need_node_modules() {
  command -v npm >/dev/null || need_packages npm
  [ node_modules/.package-lock.json -nt package-lock.json ] && return
  echo "Installing the packages of package-lock.json into node_modules"
  npm ci --silent --ignore-scripts --prefer-offline
}

need_chromium() { [ -n "${CHROMIUM:-}" ] || need_packages chromium; }
