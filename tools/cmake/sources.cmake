# The dependencies that are built from source. On Debian and Ubuntu, tools/source fetches the distribution's own.

# Sets `variable` to the folder that has `file`. That is the folder which the cache entry names, or one of the
# subfolders that follow.
function(mote_find_source variable entry package file advice)
  set(${entry} "$ENV{${entry}}" CACHE PATH "The source of ${package} (the distribution's, on Debian and Ubuntu)")
  set(root "${${entry}}")
  set(failure "There is no ${file} in ${root}.")
  if(NOT root AND EXISTS /etc/debian_version)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/source ${package} OUTPUT_VARIABLE root ERROR_VARIABLE failure
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
  elseif(NOT root)
    set(failure "")
  endif()
  foreach(subfolder . ${ARGN})
    if(root AND EXISTS "${root}/${subfolder}/${file}")
      get_filename_component(folder "${root}/${subfolder}" ABSOLUTE)
      set(${variable} "${folder}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "mote needs the source of ${package}. ${advice}, and name its folder with -D${entry}=...\n"
                      "${failure}")
endfunction()

mote_find_source(minizip_source MOTE_MINIZIP_SOURCE minizip unzip.c
                 "It is part of zlib's: unpack that from https://zlib.net" contrib/minizip)

if(MOTE_BUILD_LIBRARY OR WIN32)
  mote_find_source(lua_source MOTE_LUA_SOURCE lua5.4 lapi.c "Unpack a release of 5.4 from https://www.lua.org/ftp" src)
  file(STRINGS ${lua_source}/lua.h lua_version REGEX "^#define LUA_VERSION_NUM[ \t]+504$")
  if(NOT lua_version)
    message(FATAL_ERROR "mote needs the source of Lua 5.4, and ${lua_source} has another version.")
  endif()
endif()
