# Where each part is installed, relative to the prefix, and how the binaries find the stock effects.
if(MOTE_INSTALL)
  include(GNUInstallDirs)
else()
  # GNUInstallDirs would write to the parent's cache.
  set(CMAKE_INSTALL_BINDIR bin)
  set(CMAKE_INSTALL_LIBDIR lib)
  set(CMAKE_INSTALL_INCLUDEDIR include)
  set(CMAKE_INSTALL_DATADIR share)
endif()
set(MOTE_INSTALL_MODULEDIR "" CACHE STRING "Where mote.so is installed (LIBDIR/lua/5.4)")
set(MOTE_INSTALL_STOCKDIR "" CACHE STRING "Where the stock effects are installed (DATADIR/mote/effects)")
set(MOTE_INSTALL_NOTICEDIR "" CACHE STRING "Where the notices of other people's code are installed (DATADIR/mote/notices)")

# Sets `variable` to the first of the folders that is not empty.
function(mote_choose_folder variable)
  list(GET ARGN 0 folder)
  if(IS_ABSOLUTE "${folder}")
    file(RELATIVE_PATH folder "${CMAKE_INSTALL_PREFIX}" "${folder}")
  endif()
  set(${variable} "${folder}" PARENT_SCOPE)
endfunction()
mote_choose_folder(program_folder ${CMAKE_INSTALL_BINDIR})
mote_choose_folder(library_folder ${CMAKE_INSTALL_LIBDIR})
mote_choose_folder(header_folder ${CMAKE_INSTALL_INCLUDEDIR})
mote_choose_folder(data_folder ${CMAKE_INSTALL_DATADIR})
mote_choose_folder(module_folder ${MOTE_INSTALL_MODULEDIR} ${library_folder}/lua/5.4)
mote_choose_folder(stock_folder ${MOTE_INSTALL_STOCKDIR} ${data_folder}/mote/effects)
mote_choose_folder(notices_destination ${MOTE_INSTALL_NOTICEDIR} ${data_folder}/mote/notices)

set_property(SOURCE runtime/script/native/stock.c PROPERTY COMPILE_DEFINITIONS
  MOTE_PROGRAM_FOLDER="${program_folder}" MOTE_LIBRARY_FOLDER="${library_folder}"
  MOTE_MODULE_FOLDER="${module_folder}" MOTE_STOCK_FOLDER="${stock_folder}")

set(MOTE_STOCK_DIR ${PROJECT_SOURCE_DIR}/scripts/effects CACHE INTERNAL "The stock effects, for a game that ships them")

# A binary that is not installed looks beside itself, wherever a parent project has it built. The link is made under
# another name and moved, since binaries that share a folder are linked at the same time.
function(mote_link_stock target)
  set(link $<TARGET_FILE_DIR:${target}>/mote-effects)
  if(CMAKE_HOST_WIN32 OR NOT top_level)
    # On Windows a link needs an administrator's rights, and a parent's folder may be the one that it ships.
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy_directory ${MOTE_STOCK_DIR} ${link} VERBATIM)
    return()
  endif()
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink ${MOTE_STOCK_DIR} ${link}.${target}
    COMMAND ${CMAKE_COMMAND} -E rename ${link}.${target} ${link}
    VERBATIM)
endfunction()
