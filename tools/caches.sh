# shellcheck shell=bash
# What builds, specs and linters keep between runs. It is outside the checkout, so a fresh clone finds it too.
# All of it can be deleted at any time.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/mote
mkdir -p "$cache"

export MESA_SHADER_CACHE_DIR=$cache/mesa

# Paths are hashed relative to the build folder, so that a copy of the source in another place gets the same hits.
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=/ CCACHE_NOHASHDIR=1
