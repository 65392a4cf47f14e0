# mote for browsers, built with Emscripten: emscripten.wasm, and emscripten.js, which loads it. `./dev web` does the rest.
set(MOTE_INSTALL OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)
list(APPEND CMAKE_INCLUDE_PATH /usr/include /usr/local/include)
foreach(part folders sources dependencies notices generated)
  include(tools/cmake/${part}.cmake)
endforeach()
mote_add_notice(emscripten /usr/share/doc/emscripten/copyright)

# The system's whole folder of headers would hide Emscripten's C library.
file(COPY ${MOTE_CGLM_INCLUDE_DIR}/cglm DESTINATION ${generated}/include)
# Debian's luaconf.h includes this.
file(CONFIGURE OUTPUT ${generated}/include/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")

# One translation unit spares Emscripten's slow start for each file.
file(GLOB lua_files RELATIVE ${lua_source} ${lua_source}/l*.c)
list(REMOVE_ITEM lua_files lua.c luac.c linit.c liolib.c loslib.c loadlib.c)
list(TRANSFORM lua_files REPLACE "^.+$" "#include <\\0>\n")
list(JOIN lua_files "" lua_files)
file(CONFIGURE OUTPUT ${generated}/lua.c
     CONTENT "#define LUA_CORE\n#define LUA_LIB\n#define ltable_c\n#define lvm_c\n${lua_files}")

add_library(mote_third_party STATIC ${generated}/glad/src/gl.c ${generated}/lua.c runtime/assets/stb.c)
target_include_directories(mote_third_party PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(mote_third_party SYSTEM PUBLIC ${generated}/glad/include ${generated}/include
                           ${MOTE_STB_INCLUDE_DIR} ${lua_source})
target_compile_definitions(mote_third_party PRIVATE LUA_COMPAT_5_3)
target_compile_options(mote_third_party PRIVATE -fwrapv -w)

mote_embed(mote_shader_files shaders/*.glsl shaders/*.comp shaders/*.vert shaders/*.frag)
mote_embed(mote_lua_files runtime/*.lua)
mote_embed(mote_web_files bindings/web/lua/*.lua bindings/viewer/*.lua)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS runtime/*.c bindings/lua/*.c bindings/web/native/*.c)
list(FILTER sources EXCLUDE REGEX "/runtime/(assets/stb\\.c|os/(posix/.*|windows/.*|gl_context_egl\\.c)|script/mods/zips/.*)$")
add_executable(mote_web ${sources} runtime/os/posix/utf16.c ${generated}/mote_shader_files.c
                        ${generated}/mote_lua_files.c ${generated}/mote_web_files.c)
target_compile_options(mote_web PRIVATE ${warnings} -Wno-shorten-64-to-32 -fno-math-errno)
target_compile_definitions(mote_web PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote_web PRIVATE mote_third_party)

# The link is at -O1, since Binaryen's passes would take longer than all the rest, to save little.
set(libraries ${PROJECT_SOURCE_DIR}/runtime/os/web/library.js ${PROJECT_SOURCE_DIR}/bindings/web/native/library.js)
list(TRANSFORM libraries PREPEND --js-library= OUTPUT_VARIABLE library_options)
target_link_options(mote_web PRIVATE -O1 --no-entry ${library_options}
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm
  -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sWASM_BIGINT
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=1GB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString)
set_target_properties(mote_web PROPERTIES OUTPUT_NAME emscripten LINK_DEPENDS "${libraries}")
