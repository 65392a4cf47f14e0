# The program that compiles shaders for the library and the module, and that each looks for beside itself.
add_executable(mote_compiler bindings/compiler/main.c)
target_compile_options(mote_compiler PRIVATE ${warnings})
target_link_libraries(mote_compiler PRIVATE mote_runtime)
set_target_properties(mote_compiler PROPERTIES OUTPUT_NAME mote-compiler)
