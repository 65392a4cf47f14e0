# What the library, the module and the program are all made of.
mote_embed(mote_shader_files shaders/*.glsl shaders/*.comp shaders/*.vert shaders/*.frag)
mote_embed(mote_lua_files runtime/*.lua)

# Other people's code, built without our warnings. stb shifts signed values, which every compiler defines, and for an
# empty PNG chunk it copies no bytes to a null pointer.
add_library(mote_third_party STATIC ${generated}/glad/src/gl.c runtime/assets/stb.c ${minizip_source}/ioapi.c
                                    ${minizip_source}/unzip.c ${minizip_source}/zip.c)
target_include_directories(mote_third_party PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(mote_third_party SYSTEM PUBLIC ${generated}/glad/include ${MOTE_STB_INCLUDE_DIR}
                           ${MOTE_CGLM_INCLUDE_DIR} ${minizip_source} ${MOTE_ZLIB_INCLUDE_DIR})
target_compile_definitions(mote_third_party PRIVATE NOCRYPT NOUNCRYPT)
target_link_libraries(mote_third_party PUBLIC ${MOTE_ZLIB_LIBRARY})
if(gcc_like)
  target_compile_options(mote_third_party PRIVATE -fwrapv $<$<BOOL:${MOTE_SANITIZE}>:-fno-sanitize=shift,nonnull-attribute>)
endif()

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/base/*.c runtime/os/*.c runtime/assets/*.c runtime/gpu/*.c
     runtime/scene/*.c)
list(FILTER runtime_sources EXCLUDE REGEX "/(stb\\.c|runtime/os/web/[^/]*)$")
if(WIN32)
  list(FILTER runtime_sources EXCLUDE REGEX "/runtime/os/(posix/[^/]*|gl_context_egl\\.c)$")
else()
  list(FILTER runtime_sources EXCLUDE REGEX "/runtime/os/windows/[^/]*$")
endif()
add_library(mote_runtime STATIC ${runtime_sources} ${generated}/mote_shader_files.c ${generated}/mote_lua_files.c)
target_compile_options(mote_runtime PRIVATE ${warnings})
if(gcc_like)
  target_compile_options(mote_runtime PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno)
endif()
target_link_libraries(mote_runtime PUBLIC mote_third_party mote_system)

# The code that calls Lua. The library has a copy of its own, since it calls Lua in another way.
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS runtime/script/*.c bindings/lua/*.c)
function(mote_add_bindings target)
  add_library(${target} OBJECT ${binding_sources})
  target_compile_options(${target} PRIVATE ${warnings})
  target_compile_definitions(${target} PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${target} PUBLIC mote_runtime)
endfunction()

if(MOTE_BUILD_MODULE OR MOTE_BUILD_PROGRAM)
  mote_add_bindings(mote_bindings)
  target_link_libraries(mote_bindings PUBLIC mote_lua_headers)
endif()
