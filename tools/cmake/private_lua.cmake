# The Lua that libmote holds, and the way from libmote's code to that Lua or to a host's: see bindings/lua_dispatch.
set(lua_generated ${generated}/lua)
configure_file(tools/cmake/whole_lua.h ${lua_generated}/whole_lua.h COPYONLY)
# Debian's luaconf.h includes this, for the folder of C modules.
file(CONFIGURE OUTPUT ${lua_generated}/lua5.4-deb-multiarch.h
     CONTENT "#define DEB_HOST_MULTIARCH \"${CMAKE_LIBRARY_ARCHITECTURE}\"\n")

# Writes lua_functions.h and lua_renames.h, which each have a line for every function in Lua's headers.
function(mote_list_lua_functions)
  # The first four differ among the releases of 5.4. The others would make or change a state in ways that
  # dispatch.c cannot follow.
  set(left_out lua_closeslot lua_closethread lua_resetthread lua_setcstacklimit luaL_newstate lua_getallocf lua_setallocf)
  set(by_hand lua_newstate lua_close lua_gc lua_pushfstring luaL_error)
  foreach(header lua.h lauxlib.h lualib.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lua_source}/${header})
    file(READ ${lua_source}/${header} text)
    string(REGEX MATCHALL "\nLUA[A-Z]*_API [^;]*" declarations "${text}")
    foreach(declaration IN LISTS declarations)
      string(REGEX REPLACE "[ \t\r\n]+" " " declaration "${declaration}")
      string(REGEX REPLACE "\\((lua[A-Za-z0-9_]*)\\)" "\\1" declaration "${declaration}")
      if(NOT declaration MATCHES "_API (.*[ *])(lua[A-Za-z0-9_]*) ?(\\(.*\\))$")
        message(FATAL_ERROR "mote cannot read this in ${lua_source}/${header}: ${declaration}")
      endif()
      string(STRIP "${CMAKE_MATCH_1}" type)
      set(name ${CMAKE_MATCH_2})
      set(parameters "${CMAKE_MATCH_3}")
      string(REGEX REPLACE "[^(,]*[ *]([A-Za-z0-9_]+)(\\[\\])?([,)])" "\\1\\3" arguments "${parameters}")
      string(APPEND renames "#define ${name} dispatch_${name}\n")
      if(name IN_LIST by_hand)
        string(APPEND functions "OTHER(${type}, ${name}, ${parameters})\n")
      elseif(name IN_LIST left_out)
        continue()
      elseif(type STREQUAL "void")
        string(APPEND functions "PROCEDURE(${name}, ${parameters}, ${arguments})\n")
      else()
        string(APPEND functions "FUNCTION(${type}, ${name}, ${parameters}, ${arguments})\n")
      endif()
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${lua_generated}/lua_functions.h CONTENT "${functions}")
  file(CONFIGURE OUTPUT ${lua_generated}/lua_renames.h CONTENT "${renames}")
endfunction()
mote_list_lua_functions()

# It has the settings of a distribution's Lua, and is optimized in every build, since mods are given budgets of time.
add_library(mote_private_lua OBJECT bindings/lua_dispatch/dispatch.c bindings/lua_dispatch/host_lua.c)
target_include_directories(mote_private_lua SYSTEM PUBLIC ${lua_source} ${lua_generated})
target_compile_definitions(mote_private_lua PRIVATE LUA_COMPAT_5_3 $<$<NOT:$<BOOL:${WIN32}>>:LUA_USE_POSIX>)
target_link_libraries(mote_private_lua PUBLIC mote_runtime)
if(gcc_like)
  target_compile_options(mote_private_lua PRIVATE ${warnings} -Wno-unused-function -O2 -fno-sanitize=all)
endif()

# For the targets of libmote that call Lua.
function(mote_dispatch_lua target)
  set(header ${PROJECT_SOURCE_DIR}/bindings/lua_dispatch/dispatch.h)
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/FI,-include>${header})
  target_link_libraries(${target} PRIVATE mote_private_lua)
endfunction()
