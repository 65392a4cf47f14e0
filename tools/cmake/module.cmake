# The module takes Lua from whatever loads it. It is never unloaded, since the driver's threads outlive a Lua state.
add_library(mote_module MODULE)
target_link_libraries(mote_module PRIVATE mote_bindings)
if(NOT WIN32)
  target_link_options(mote_module PRIVATE -Wl,-z,nodelete -Wl,--exclude-libs,ALL)
endif()
set_target_properties(mote_module PROPERTIES OUTPUT_NAME mote PREFIX "")
add_dependencies(mote_module mote_compiler)
mote_link_stock(mote_module)
