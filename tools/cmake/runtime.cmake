# What the library, the module and the program are all made of.
mote_embed(mote_shader_files shaders/*.glsl shaders/*.comp shaders/*.vert shaders/*.frag)
mote_embed(mote_lua_files runtime/*.lua)

# Other people's code, built without our warnings. stb shifts signed values, which every compiler defines, and for an
# empty PNG chunk it copies no bytes to a null pointer.
add_library(mote_third_party STATIC ${generated}/glad/src/gl.c runtime/assets/stb.c)
target_include_directories(mote_third_party PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(mote_third_party SYSTEM PUBLIC ${generated}/glad/include ${MOTE_STB_INCLUDE_DIR} ${MOTE_CGLM_INCLUDE_DIR})
target_compile_options(mote_third_party PRIVATE -fwrapv $<$<BOOL:${MOTE_SANITIZE}>:-fno-sanitize=shift,nonnull-attribute>)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS runtime/base/*.c runtime/os/*.c runtime/assets/*.c runtime/gpu/*.c
     runtime/scene/*.c)
list(FILTER runtime_sources EXCLUDE REGEX "/stb\\.c$")
add_library(mote_runtime STATIC ${runtime_sources} ${generated}/mote_shader_files.c)
target_compile_options(mote_runtime PRIVATE ${warnings} $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno)
target_link_libraries(mote_runtime PUBLIC mote_third_party PkgConfig::MOTE_EGL m pthread ${CMAKE_DL_LIBS})

file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS runtime/script/*.c bindings/lua/*.c)
add_library(mote_bindings OBJECT ${binding_sources} ${generated}/mote_lua_files.c)
target_compile_options(mote_bindings PRIVATE ${warnings})
target_compile_definitions(mote_bindings PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_include_directories(mote_bindings SYSTEM PUBLIC ${MOTE_LUA_INCLUDE_DIRS})
target_link_libraries(mote_bindings PUBLIC mote_runtime)
