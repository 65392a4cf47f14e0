# The targets that dependencies.cmake lists, from vcpkg's packages or from those that tools/windows/dependencies builds.
if(MSVC)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
  add_compile_definitions(_CRT_NONSTDC_NO_WARNINGS)
  set(lua_calls /FI${PROJECT_SOURCE_DIR}/runtime/os/windows/lua_calls.h)
else()
  # No binary needs MinGW's own DLLs.
  add_link_options(-static)
  # MinGW's isnan and isfinite raise this one.
  list(APPEND warnings -Wno-float-conversion)
  set(lua_calls -include${PROJECT_SOURCE_DIR}/runtime/os/windows/lua_calls.h)
endif()

add_library(mote_system INTERFACE)
set(system_libraries opengl32 gdi32 user32 advapi32)
target_link_libraries(mote_system INTERFACE ${system_libraries})

if(NOT (MOTE_BUILD_MODULE OR MOTE_BUILD_PROGRAM))
  return()
endif()

# lua54.dll has the name and the exports of a stock one, so the module loads in any Lua 5.4 that has such a DLL.
file(GLOB lua_sources ${lua_source}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/luac?\\.c$")
add_library(mote_lua SHARED ${lua_sources})
set_target_properties(mote_lua PROPERTIES OUTPUT_NAME lua54 PREFIX "")
target_include_directories(mote_lua SYSTEM PUBLIC ${lua_source})
target_compile_definitions(mote_lua PRIVATE LUA_BUILD_AS_DLL LUA_COMPAT_5_3)
target_compile_options(mote_lua PRIVATE ${lua_calls})
target_link_libraries(mote_lua PRIVATE mote_runtime)
add_library(mote_lua_headers ALIAS mote_lua)

if(NOT MOTE_BUILD_PROGRAM)
  return()
endif()

find_package(SDL2 CONFIG REQUIRED)
add_library(mote_sdl INTERFACE)
target_link_libraries(mote_sdl INTERFACE SDL2::SDL2)

find_package(expat CONFIG REQUIRED)
find_package(TIFF REQUIRED)
find_path(MOTE_CJSON_INCLUDE_DIR cJSON.h PATH_SUFFIXES cjson REQUIRED)
find_library(MOTE_CJSON_LIBRARY cjson REQUIRED)
add_library(mote_codecs INTERFACE)
target_include_directories(mote_codecs SYSTEM INTERFACE ${MOTE_CJSON_INCLUDE_DIR})
# Without this, cJSON's header would make the program export its functions.
target_compile_definitions(mote_codecs INTERFACE CJSON_HIDE_SYMBOLS)
target_link_libraries(mote_codecs INTERFACE expat::expat TIFF::TIFF ${MOTE_CJSON_LIBRARY} ${MOTE_ZLIB_LIBRARY})

find_path(MOTE_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(MOTE_IMGUI_LIBRARY imgui)
if(MOTE_IMGUI_INCLUDE_DIR AND MOTE_IMGUI_LIBRARY)
  add_library(mote_dear_imgui INTERFACE)
  target_include_directories(mote_dear_imgui SYSTEM INTERFACE ${MOTE_IMGUI_INCLUDE_DIR})
  target_link_libraries(mote_dear_imgui INTERFACE ${MOTE_IMGUI_LIBRARY} imm32)
endif()
