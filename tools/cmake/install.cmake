# What `cmake --install` installs. No installed file names the prefix, so the whole of it can be moved.
install(DIRECTORY ${MOTE_STOCK_DIR}/ DESTINATION ${stock_folder})
install(DIRECTORY bindings/luals DESTINATION ${data_folder}/mote)
if(MOTE_BUILD_PROGRAM)
  install(TARGETS mote DESTINATION ${program_folder})
endif()
if(MOTE_BUILD_MODULE)
  install(TARGETS mote_module DESTINATION ${module_folder})
endif()
if(NOT MOTE_BUILD_LIBRARY)
  return()
endif()

set_target_properties(mote_library PROPERTIES EXPORT_NAME mote)
install(TARGETS mote_library EXPORT mote_targets DESTINATION ${library_folder} INCLUDES DESTINATION ${header_folder})
install(FILES bindings/c/mote.h DESTINATION ${header_folder})

include(CMakePackageConfigHelpers)
set(config_folder ${library_folder}/cmake/mote)
configure_package_config_file(tools/cmake/mote-config.cmake.in ${generated}/mote-config.cmake
                              INSTALL_DESTINATION ${config_folder} PATH_VARS stock_folder)
write_basic_package_version_file(${generated}/mote-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT mote_targets NAMESPACE mote:: FILE mote-targets.cmake DESTINATION ${config_folder})
install(FILES ${generated}/mote-config.cmake ${generated}/mote-config-version.cmake DESTINATION ${config_folder})

file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_PREFIX}/${library_folder}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" up_to_prefix ${up_to_prefix})
configure_file(tools/cmake/mote.pc.in ${generated}/mote.pc @ONLY)
install(FILES ${generated}/mote.pc DESTINATION ${library_folder}/pkgconfig)
