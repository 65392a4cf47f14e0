# Sources that the build writes: the OpenGL loader, and our Lua and GLSL as arrays.
set(generated ${PROJECT_BINARY_DIR}/generated)
set(gl_extensions GL_ARB_parallel_shader_compile GL_KHR_parallel_shader_compile GL_NV_gpu_shader5
                  GL_NV_shader_atomic_int64 GL_NVX_gpu_memory_info GL_ARB_clip_control GL_ARB_query_buffer_object
                  GL_EXT_depth_bounds_test GL_ARB_direct_state_access GL_ARB_robustness GL_KHR_robustness)
list(JOIN gl_extensions "," gl_extensions)
add_custom_command(
  OUTPUT ${generated}/glad/src/gl.c ${generated}/glad/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=4.3 --extensions ${gl_extensions}
          --out-path ${generated}/glad c
  DEPENDS ${CMAKE_CURRENT_LIST_FILE}
  VERBATIM)

# Packs the files that match the patterns into a C array called `symbol`, in ${generated}/symbol.c.
function(mote_embed symbol)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  add_custom_command(
    OUTPUT ${generated}/${symbol}.c
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${generated}/${symbol}.c -P tools/cmake/embed.cmake
    DEPENDS ${files} tools/cmake/embed.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
endfunction()
