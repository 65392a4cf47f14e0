# libmote. bindings/c/mote.h is all that it exports.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS bindings/c/*.c)
mote_embed(mote_c_files bindings/c/mote/*.lua)
add_library(mote_c OBJECT ${library_sources} bindings/lua_dispatch/private_libraries.c ${generated}/mote_c_files.c)
target_compile_options(mote_c PRIVATE ${warnings})
target_compile_definitions(mote_c PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
mote_dispatch_lua(mote_c)

mote_add_bindings(mote_library_bindings)
mote_dispatch_lua(mote_library_bindings)
set_target_properties(mote_library_bindings PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

set(library_objects mote_c mote_library_bindings mote_private_lua)

configure_file(bindings/c/mote.h ${PROJECT_BINARY_DIR}/include/mote.h COPYONLY)
file(READ bindings/c/mote.h header)
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_ *]*[ *]mote_[a-z0-9_]*\\(" exports "${header}")
list(TRANSFORM exports REPLACE "^.*[ *](mote_[a-z0-9_]*)\\($" "\\1")
list(JOIN exports "\n" exports)

add_library(mote_library SHARED)
add_library(mote::mote ALIAS mote_library)
target_include_directories(mote_library INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(mote_library PRIVATE ${library_objects})
set_target_properties(mote_library PROPERTIES OUTPUT_NAME mote VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
  file(CONFIGURE OUTPUT ${generated}/mote.def CONTENT "EXPORTS\n${exports}\n")
  target_sources(mote_library PRIVATE ${generated}/mote.def)
else()
  # Like the module, it is never unloaded.
  target_link_options(mote_library PRIVATE -Wl,-z,nodelete $<$<NOT:$<BOOL:${MOTE_SANITIZE}>>:-Wl,--no-undefined>
                      -Wl,--version-script=${PROJECT_SOURCE_DIR}/bindings/c/exports.map)
endif()
add_dependencies(mote_library mote_compiler)
mote_link_stock(mote_library)

add_executable(mote::compiler ALIAS mote_compiler)
include(tools/cmake/mote-copy-beside.cmake)
