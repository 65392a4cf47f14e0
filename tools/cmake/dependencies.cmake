# What mote needs from the system. The names are our own, since a parent project may have found another Lua.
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

if(EMSCRIPTEN)
  return()
endif()

find_path(MOTE_ZLIB_INCLUDE_DIR zlib.h REQUIRED)
find_library(MOTE_ZLIB_LIBRARY NAMES libz.a zlibstatic zlib z REQUIRED)

# Each of these two files defines the same targets, as far as the parts that are built need them:
#   mote_system       what the runtime needs of the operating system
#   mote_lua_headers  for the module, which takes Lua from whatever loads it
#   mote_lua          the same with the library, for the program and the specs
#   mote_sdl, mote_codecs, and mote_dear_imgui if it is there
if(WIN32)
  include(tools/cmake/windows_dependencies.cmake)
else()
  include(tools/cmake/unix_dependencies.cmake)
endif()
