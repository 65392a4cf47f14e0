-- In a checkout: luarocks --lua-version 5.4 make
rockspec_format = "3.0"
package = "mote"
version = "0.1.0-1"

-- LuaRocks insists on a URL, and `make` does not read it.
source = { url = "file://." }

description = {
  summary = "A GPU particle runtime, scripted in Lua",
  detailed = "An effect is a Lua file. This module simulates and draws effects on OpenGL 3.3, with or without a display.",
}
supported_platforms = { "linux" }
dependencies = { "lua >= 5.4, < 5.5" }
external_dependencies = {
  EGL = { header = "EGL/egl.h" },
  CGLM = { header = "cglm/cglm.h" },
  ZLIB = { header = "zlib.h" },
}

build = {
  type = "cmake",
  variables = {
    MOTE_BUILD_LIBRARY = "OFF",
    MOTE_BUILD_PROGRAM = "OFF",
    MOTE_BUILD_SPECS = "OFF",
    MOTE_LUA_HEADERS = "$(LUA_INCDIR)",
    MOTE_CGLM_INCLUDE_DIR = "$(CGLM_INCDIR)",
    CMAKE_INSTALL_PREFIX = "$(PREFIX)",
    MOTE_INSTALL_MODULEDIR = "$(LIBDIR)",
    MOTE_INSTALL_STOCKDIR = "$(LIBDIR)/mote-effects",
    MOTE_INSTALL_NOTICEDIR = "$(LIBDIR)/mote-notices",
  },
}
