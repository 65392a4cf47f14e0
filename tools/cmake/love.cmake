# The binding for LÖVE, whole in love/ of the build tree: its Lua, and mote.h as a string for LuaJIT's FFI.
set(love_folder ${PROJECT_BINARY_DIR}/love)
set(love_files ${love_folder}/mote/love/header.lua)
add_custom_command(
  OUTPUT ${love_files}
  COMMAND ${CMAKE_COMMAND} -DHEADER=bindings/c/mote.h -DOUTPUT=${love_files} -P tools/cmake/declarations.cmake
  DEPENDS bindings/c/mote.h tools/cmake/declarations.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

file(GLOB_RECURSE love_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/bindings/love bindings/love/mote/*.lua)
foreach(source IN LISTS love_sources)
  add_custom_command(
    OUTPUT ${love_folder}/${source}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/bindings/love/${source} ${love_folder}/${source}
    DEPENDS bindings/love/${source}
    VERBATIM)
  list(APPEND love_files ${love_folder}/${source})
endforeach()
add_custom_target(mote_love ALL DEPENDS ${love_files})

if(MOTE_INSTALL)
  install(DIRECTORY ${love_folder}/mote DESTINATION ${data_folder}/lua/5.1)
  install(DIRECTORY bindings/examples/love/ DESTINATION ${data_folder}/mote/love-example PATTERN .luarc.json EXCLUDE)
endif()
