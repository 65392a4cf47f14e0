# The example game, as build/drive.
add_subdirectory(bindings/examples/drive)
target_compile_options(drive PRIVATE ${warnings})
set_target_properties(drive PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(MOTE_SANITIZE)
  target_sources(drive PRIVATE ${PROJECT_SOURCE_DIR}/spec/support/leak_checking.c)
  set_target_properties(drive PROPERTIES ENABLE_EXPORTS ON)
endif()
