# What the targets need besides on Windows, and what is installed only there.

# The program's `main` gets its arguments in UTF-8, and a stack of the size that it has on Linux.
function(mote_windows_program target)
  target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tools/windows/entry.c)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE main=mote_main SDL_MAIN_HANDLED)
  target_link_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,-municode$<SEMICOLON>LINKER:--stack=8388608>)
endfunction()

if(TARGET mote_compiler)
  mote_windows_program(mote_compiler)
endif()

if(MOTE_BUILD_LIBRARY)
  # The module is mote.dll.
  set_target_properties(mote_library PROPERTIES PREFIX lib IMPORT_PREFIX lib)
  set_property(SOURCE bindings/lua_dispatch/dispatch.c APPEND PROPERTY COMPILE_OPTIONS ${lua_calls})
endif()

if(MOTE_BUILD_MODULE)
  file(CONFIGURE OUTPUT ${generated}/module.def CONTENT "EXPORTS\nluaopen_mote\n")
  target_sources(mote_module PRIVATE ${generated}/module.def)
  set_target_properties(mote_module PROPERTIES ARCHIVE_OUTPUT_NAME mote-module PDB_NAME mote-module)

  add_executable(mote_interpreter ${lua_source}/lua.c)
  set_target_properties(mote_interpreter PROPERTIES OUTPUT_NAME lua)
  set_property(SOURCE ${lua_source}/lua.c PROPERTY COMPILE_OPTIONS ${lua_calls})
  target_link_libraries(mote_interpreter PRIVATE mote_lua mote_runtime)
  mote_windows_program(mote_interpreter)
  # Other people's C modules, such as LuaFileSystem, take paths in the process's code page.
  if(MSVC)
    target_sources(mote_interpreter PRIVATE tools/windows/utf8.manifest)
  else()
    file(CONFIGURE OUTPUT ${generated}/utf8.rc CONTENT "1 24 \"${PROJECT_SOURCE_DIR}/tools/windows/utf8.manifest\"\n")
    target_sources(mote_interpreter PRIVATE ${generated}/utf8.rc)
  endif()
endif()

if(MOTE_BUILD_PROGRAM)
  mote_windows_program(mote)
  # Its two exports give it an import library, which would have the name of libmote's.
  set_target_properties(mote PROPERTIES ARCHIVE_OUTPUT_NAME mote-program)
  # The shell leaves *.lua for the program to expand.
  target_link_options(mote PRIVATE $<IF:$<BOOL:${MSVC}>,wsetargv.obj,-l:CRT_glob.o>)
  foreach(package sdl2 tiff expat cjson imgui)
    find_file(MOTE_${package}_NOTICE copyright PATHS ${CMAKE_PREFIX_PATH} / PATH_SUFFIXES share/${package})
    if(MOTE_${package}_NOTICE)
      mote_add_notice(${package} ${MOTE_${package}_NOTICE})
    endif()
  endforeach()
endif()

if(TARGET drive)
  mote_windows_program(drive)
endif()

if(MINGW AND EXISTS /usr/share/doc/mingw-w64-common/copyright)
  mote_add_notice(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
  mote_add_notice(gcc-runtime /usr/share/doc/gcc-mingw-w64-base/copyright)
endif()

if(NOT MOTE_INSTALL)
  return()
endif()
if(TARGET mote_lua)
  install(TARGETS mote_lua RUNTIME DESTINATION ${program_folder})
endif()
if(MOTE_BUILD_MODULE)
  install(TARGETS mote_interpreter DESTINATION ${program_folder})
endif()
if(MOTE_BUILD_LIBRARY)
  install(FILES ${generated}/mote.def DESTINATION ${library_folder} RENAME libmote.def)
endif()
if(TARGET drive)
  install(TARGETS drive DESTINATION ${program_folder})
  install(DIRECTORY bindings/examples/drive/ DESTINATION ${program_folder}/drive PATTERN .luarc.json EXCLUDE)
endif()

# The editor looks for its font beside the folder of the stock effects.
set(font /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf)
if(TARGET mote_imgui AND EXISTS ${font})
  install(FILES ${font} DESTINATION ${stock_folder}/..)
  mote_add_notice(dejavu /usr/share/doc/fonts-dejavu-core/copyright)
endif()
