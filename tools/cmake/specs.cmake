# What the specs need besides.
pkg_check_modules(MOTE_EGL REQUIRED IMPORTED_TARGET egl)

add_library(host_gl MODULE spec/support/host_gl.c spec/support/host_contexts.c spec/support/host_dirty_state.c
                           spec/support/host_state.c spec/support/host_textures.c)
target_include_directories(host_gl SYSTEM PRIVATE ${MOTE_LUA_INCLUDE_DIRS})
target_link_libraries(host_gl PRIVATE mote_third_party PkgConfig::MOTE_EGL m)
add_library(environment MODULE spec/support/environment.c)
target_include_directories(environment SYSTEM PRIVATE ${MOTE_LUA_INCLUDE_DIRS})
add_library(faulty_driver MODULE spec/support/faulty_driver.c)
target_link_libraries(faulty_driver PRIVATE mote_third_party PkgConfig::MOTE_EGL ${CMAKE_DL_LIBS})
set_target_properties(host_gl environment faulty_driver PROPERTIES PREFIX "")

if(MOTE_BUILD_LIBRARY)
  include(tools/cmake/spec_hosts.cmake)
endif()

if(MOTE_SANITIZE)
  add_executable(sanitized_lua spec/support/sanitized_lua.c)
  target_link_libraries(sanitized_lua PRIVATE PkgConfig::MOTE_LUA)
  foreach(program mote sanitized_lua)
    target_sources(${program} PRIVATE spec/support/leak_checking.c)
    set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON)
  endforeach()
endif()
