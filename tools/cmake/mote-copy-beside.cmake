# For a game's own CMake: after each link, this copies what mote needs at run time into the folder of the executable.
# That is the stock effects, the shader compiler and the notices. With SHARED it is also the shared library.
function(mote_copy_beside target)
  cmake_parse_arguments(PARSE_ARGV 1 with SHARED "" "")
  if(with_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "mote_copy_beside takes a target, and then SHARED or nothing")
  endif()
  set(folder $<TARGET_FILE_DIR:${target}>)
  set(copy COMMAND ${CMAKE_COMMAND} -E copy_if_different)
  set(commands ${copy} $<TARGET_FILE:mote::compiler> ${folder})
  if(with_SHARED AND WIN32)
    list(APPEND commands ${copy} $<TARGET_FILE:mote::mote> ${folder})
  elseif(with_SHARED)
    list(APPEND commands ${copy} $<TARGET_FILE:mote::mote> ${folder}/$<TARGET_SONAME_FILE_NAME:mote::mote>)
    set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH $ORIGIN)
  endif()
  # The library's own copying must not run at the same time, since the two may share a folder.
  add_dependencies(${target} mote::mote)
  add_custom_command(TARGET ${target} POST_BUILD ${commands}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${MOTE_STOCK_DIR} ${folder}/mote-effects
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${MOTE_NOTICES_DIR} ${folder}/mote-notices
    VERBATIM)
endfunction()
