# Sources that the build writes: the OpenGL loader, and our Lua and GLSL as arrays.
set(generated ${PROJECT_BINARY_DIR}/generated)
set(gl_extensions
    GL_ARB_parallel_shader_compile GL_KHR_parallel_shader_compile GL_NV_gpu_shader5 GL_NV_shader_atomic_int64
    GL_NVX_gpu_memory_info GL_ARB_clip_control GL_EXT_clip_control GL_ARB_query_buffer_object GL_EXT_depth_bounds_test
    GL_ARB_direct_state_access GL_ARB_robustness GL_KHR_robustness GL_ARB_get_program_binary GL_ARB_draw_buffers_blend
    GL_ARB_viewport_array GL_ARB_transform_feedback2 GL_EXT_color_buffer_float GL_EXT_float_blend GL_EXT_depth_clamp)
list(JOIN gl_extensions "," gl_extensions)
# The second run of glad is only for its list of the functions of OpenGL 3.3.
add_custom_command(
  OUTPUT ${generated}/glad/src/gl.c ${generated}/glad/include/glad/gl.h ${generated}/glad/include/glad/functions.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --merge --api gl:core=4.3,gles2=3.0 --extensions ${gl_extensions}
          --out-path ${generated}/glad c
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${generated}/glad-3.3 c
  COMMAND ${CMAKE_COMMAND} -DALL=${generated}/glad/include/glad/gl.h -DOLD=${generated}/glad-3.3/include/glad/gl.h
          -DOUTPUT=${generated}/glad/include/glad/functions.h -P ${CMAKE_CURRENT_LIST_DIR}/gl_functions.cmake
  DEPENDS ${CMAKE_CURRENT_LIST_FILE} ${CMAKE_CURRENT_LIST_DIR}/gl_functions.cmake
  VERBATIM)

# Packs the files that match the patterns into a C array called `symbol`, in ${generated}/symbol.c.
function(mote_embed symbol)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  add_custom_command(
    OUTPUT ${generated}/${symbol}.c
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${generated}/${symbol}.c
            -DSTRIP_ANNOTATIONS=${EMSCRIPTEN} -P tools/cmake/embed.cmake
    DEPENDS ${files} tools/cmake/embed.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
endfunction()
