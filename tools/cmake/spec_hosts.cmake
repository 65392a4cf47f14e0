# Programs that use mote.h, for the specs to run.
function(mote_add_host name)
  add_executable(${name} ${ARGN} $<$<BOOL:${MOTE_SANITIZE}>:spec/support/leak_checking.c>)
  target_compile_options(${name} PRIVATE ${warnings})
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ${MOTE_SANITIZE})
endfunction()

mote_add_host(minimal_host bindings/examples/minimal.c)
target_link_libraries(minimal_host PRIVATE mote::mote)

mote_add_host(reset_host spec/support/reset_host.c)
target_link_libraries(reset_host PRIVATE mote::mote)

file(GLOB case_sources CONFIGURE_DEPENDS spec/bindings/c/host/*.c)
mote_add_host(api_host ${case_sources})
target_link_libraries(api_host PRIVATE mote::mote mote_third_party PkgConfig::MOTE_EGL PkgConfig::MOTE_LUA m)

# It has libmote's objects in it, so that the linker can send their allocations to out_of_memory/allocators.c.
file(GLOB out_of_memory_sources CONFIGURE_DEPENDS spec/bindings/c/out_of_memory/*.c)
mote_add_host(out_of_memory_host ${out_of_memory_sources})
target_include_directories(out_of_memory_host PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(out_of_memory_host PRIVATE ${library_objects} mote_lua)
target_link_options(out_of_memory_host PRIVATE
                    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup,--wrap=free
                    -Wl,--wrap=lua_newstate,--wrap=gladLoadGL,--wrap=gladLoadGLES2,--wrap=stbi_write_png_to_func)

mote_add_host(loader_host spec/support/loader_host.c)
target_include_directories(loader_host PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(loader_host PRIVATE ${library_objects})

# The manual's examples, after its first, which is minimal.c.
find_program(MOTE_AWK awk REQUIRED)
add_custom_command(
  OUTPUT ${generated}/manual/examples.inc
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}/manual
  COMMAND ${MOTE_AWK} "/^```/ { inside = /^```c$/ && seen++ } inside && !/^```/" docs/embedding.md > ${generated}/manual/examples.inc
  DEPENDS docs/embedding.md
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
mote_add_host(manual_host spec/docs/embedding_game.c ${generated}/manual/examples.inc)
target_compile_options(manual_host PRIVATE -Wno-unused-parameter)
target_include_directories(manual_host PRIVATE ${generated}/manual)
target_link_libraries(manual_host PRIVATE mote::mote mote_third_party PkgConfig::MOTE_EGL PkgConfig::MOTE_LUA)

mote_add_host(context_host spec/bindings/c/context_host.c)
target_link_libraries(context_host PRIVATE mote::mote mote_third_party PkgConfig::MOTE_EGL mote_lua)
