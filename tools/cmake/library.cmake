# libmote. bindings/c/mote.h is all that it exports.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS bindings/c/*.c)
mote_embed(mote_c_files bindings/c/mote/*.lua)
add_library(mote_c OBJECT ${library_sources} ${generated}/mote_c_files.c)
target_compile_options(mote_c PRIVATE ${warnings})
target_compile_definitions(mote_c PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote_c PUBLIC mote_bindings)

# Like the module, it is never unloaded.
add_library(mote_library SHARED)
add_library(mote::mote ALIAS mote_library)
configure_file(bindings/c/mote.h ${PROJECT_BINARY_DIR}/include/mote.h COPYONLY)
target_include_directories(mote_library INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(mote_library PRIVATE mote_c mote_bindings PkgConfig::MOTE_LUA)
target_link_options(mote_library PRIVATE -Wl,-z,nodelete -Wl,--version-script=${PROJECT_SOURCE_DIR}/bindings/c/exports.map)
set_target_properties(mote_library PROPERTIES OUTPUT_NAME mote VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
add_dependencies(mote_library mote_compiler)
mote_link_stock(mote_library)
