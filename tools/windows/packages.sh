# shellcheck shell=bash disable=SC2034
# The Debian packages that building for Windows needs, and running what it builds.

WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev cmake ninja-build ccache dpkg-dev zip python3-glad
  libcglm-dev libstb-dev fonts-dejavu-core)
WINE_PACKAGES=(wine wine64 unzip)
