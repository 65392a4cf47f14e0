cmake_minimum_required(VERSION 3.18)
project(mote VERSION 0.1.0 LANGUAGES C)

option(MOTE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MOTE_WERROR "Treat the compiler's warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED)
# glad has no --version, and only the first has a --generator.
execute_process(COMMAND ${GLAD_PROGRAM} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(glad_help MATCHES "--generator")
  message(FATAL_ERROR "mote needs glad 2, and ${GLAD_PROGRAM} is older. Install it with `pipx install glad2`, "
                      "and name it with -DGLAD_PROGRAM=...")
endif()

if(MOTE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
set(warnings -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes $<$<BOOL:${MOTE_WERROR}>:-Werror>)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/glad/src/gl.c ${generated}/glad/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=4.3 --extensions GL_NVX_gpu_memory_info
          --out-path ${generated}/glad c
  DEPENDS ${PROJECT_SOURCE_DIR}/CMakeLists.txt
  VERBATIM)

# Packs the files that match the patterns into a C array called `symbol`, in ${generated}/symbol.c.
function(mote_embed symbol)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  add_custom_command(
    OUTPUT ${generated}/${symbol}.c
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${generated}/${symbol}.c -P cmake/embed.cmake
    DEPENDS ${files} cmake/embed.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
endfunction()
mote_embed(mote_shader_files shaders/*.glsl shaders/*.comp shaders/*.vert shaders/*.frag)
mote_embed(mote_lua_files runtime/*.lua bindings/lua/mote/*.lua)
mote_embed(mote_cli_files bindings/cli/*.lua scripts/bench/*.lua)

# Other people's code, built without our warnings. stb shifts signed values, which every compiler defines.
add_library(mote_third_party STATIC ${generated}/glad/src/gl.c runtime/gpu/stb.c)
target_include_directories(mote_third_party PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(mote_third_party SYSTEM PUBLIC ${generated}/glad/include ${STB_INCLUDE_DIR} ${CGLM_INCLUDE_DIR})
target_compile_options(mote_third_party PRIVATE -fwrapv $<$<BOOL:${MOTE_SANITIZE}>:-fno-sanitize=shift>)

file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.c runtime/gpu/*.c runtime/scene/*.c)
list(FILTER runtime_sources EXCLUDE REGEX "/stb\\.c$")
add_library(mote_runtime STATIC ${runtime_sources} ${generated}/mote_shader_files.c)
target_compile_options(mote_runtime PRIVATE ${warnings} $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno)
target_link_libraries(mote_runtime PUBLIC mote_third_party PkgConfig::EGL m ${CMAKE_DL_LIBS})

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/lua/*.c)
add_library(mote_bindings OBJECT ${binding_sources} ${generated}/mote_lua_files.c)
target_compile_options(mote_bindings PRIVATE ${warnings})
target_compile_definitions(mote_bindings PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_include_directories(mote_bindings SYSTEM PUBLIC ${LUA_INCLUDE_DIRS})
target_link_libraries(mote_bindings PUBLIC mote_runtime)

# The module takes Lua from whatever loads it. It is never unloaded, since the driver's threads outlive a Lua state.
add_library(mote_module MODULE)
target_link_libraries(mote_module PRIVATE mote_bindings)
target_link_options(mote_module PRIVATE -Wl,-z,nodelete)
set_target_properties(mote_module PROPERTIES OUTPUT_NAME mote PREFIX "")

file(GLOB cli_sources CONFIGURE_DEPENDS bindings/cli/*.c)
add_executable(mote ${cli_sources} ${generated}/mote_cli_files.c)
target_compile_options(mote PRIVATE ${warnings})
target_link_libraries(mote PRIVATE mote_bindings PkgConfig::LUA PkgConfig::SDL)

# What the specs need besides.
add_library(host_gl MODULE spec/support/host_gl.c)
target_include_directories(host_gl SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(host_gl PRIVATE mote_third_party PkgConfig::EGL)
set_target_properties(host_gl PROPERTIES PREFIX "")

if(MOTE_SANITIZE)
  add_executable(sanitized_lua spec/support/sanitized_lua.c)
  target_link_libraries(sanitized_lua PRIVATE PkgConfig::LUA)
  foreach(program mote sanitized_lua)
    target_sources(${program} PRIVATE spec/support/leak_checking.c)
    set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON)
  endforeach()
endif()
