# mote::static. The objects of libmote are linked into one, in which every name but those of mote.h is made local.
# So none of them can clash with a game's own, or with those of its glad, stb, zlib or Lua.
set(whole ${generated}/mote_whole${CMAKE_C_OUTPUT_EXTENSION})
file(CONFIGURE OUTPUT ${generated}/exports.txt CONTENT "${exports}\n")

list(TRANSFORM library_objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE inputs)
list(APPEND inputs $<TARGET_FILE:mote_runtime> $<TARGET_FILE:mote_third_party>)
get_target_property(static_needs mote_system INTERFACE_LINK_LIBRARIES)
if(MOTE_ZLIB_LIBRARY MATCHES "\\.a$" AND NOT MOTE_ZLIB_LIBRARY MATCHES "\\.dll\\.a$")
  list(APPEND inputs ${MOTE_ZLIB_LIBRARY})
else()
  list(APPEND static_needs z)
endif()

# The objects must hold machine code, whatever a parent project asks for.
foreach(target IN LISTS library_objects ITEMS mote_runtime mote_third_party)
  target_compile_options(${target} PRIVATE -fno-lto)
endforeach()

if(WIN32)
  # The linker sorts a section called .pdata, which spoils the tables for unwinding while they still need relocating.
  file(CONFIGURE OUTPUT ${generated}/whole.ld
       CONTENT "OUTPUT_FORMAT(pe-x86-64) SECTIONS { .pdata.mote : { *(.pdata) } }\n")
  set(linker_options -T ${generated}/whole.ld)
  # MinGW gives each pointer to another file's data a section, which the game's link would merge with any other of that
  # name. With these flags it is a plain section.
  set(objcopy_options --set-section-flags .rdata$.refptr.*=alloc,load,readonly,data,contents)
endif()

add_custom_command(
  OUTPUT ${whole}
  COMMAND ${CMAKE_LINKER} -r ${linker_options} -o ${whole} ${inputs}
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=${generated}/exports.txt ${objcopy_options} ${whole}
  DEPENDS ${library_objects} ${inputs} ${generated}/exports.txt
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(mote_static STATIC ${whole})
add_library(mote::static ALIAS mote_static)
target_include_directories(mote_static INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(mote_static INTERFACE ${static_needs})
set_target_properties(mote_static PROPERTIES OUTPUT_NAME mote-static LINKER_LANGUAGE C)
add_dependencies(mote_static mote_compiler)
if(NOT MOTE_INSTALL)
  set_target_properties(mote_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
