# What every part needs from the system. The names are our own, since a parent project may have found another Lua.
find_package(PkgConfig REQUIRED)
# The module needs only Lua's headers, and LuaRocks knows where they are for a Lua that has no .pc file.
if(MOTE_LUA_HEADERS)
  set(MOTE_LUA_INCLUDE_DIRS ${MOTE_LUA_HEADERS})
else()
  pkg_search_module(MOTE_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54)
endif()
pkg_check_modules(MOTE_EGL REQUIRED IMPORTED_TARGET egl)
find_path(MOTE_CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_path(MOTE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

if(NOT GLAD_PROGRAM)
  find_program(MOTE_GLAD_ON_PATH glad REQUIRED)
  set(GLAD_PROGRAM ${MOTE_GLAD_ON_PATH})
endif()
# glad has no --version, and only the first has a --generator.
execute_process(COMMAND ${GLAD_PROGRAM} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(glad_help MATCHES "--generator")
  message(FATAL_ERROR "mote needs glad 2, and ${GLAD_PROGRAM} is older. Install it with `pipx install glad2`, "
                      "and name it with -DGLAD_PROGRAM=...")
endif()
