# The mote program, and the only use of SDL.
mote_embed(mote_cli_files bindings/cli/*.lua bindings/editor/*.lua bindings/import/*.lua bindings/viewer/*.lua
           scripts/bench/*.lua)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS bindings/cli/*.c bindings/import/*.c bindings/viewer/*.c)
add_executable(mote ${cli_sources} ${generated}/mote_cli_files.c)
target_compile_options(mote PRIVATE ${warnings})
target_link_libraries(mote PRIVATE mote_bindings mote_lua mote_sdl mote_codecs)
mote_link_stock(mote)
include(tools/cmake/editor.cmake)
