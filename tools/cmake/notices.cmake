# The notices of other people's code that mote's binaries include. Each is taken from that code's own files.
set(notices_folder ${PROJECT_BINARY_DIR}/mote-notices)
set(MOTE_NOTICES_DIR ${notices_folder} CACHE INTERNAL "The notices, for a game that ships mote")

# Writes NAME.txt in that folder. It is the whole file, or with a third argument the first C comment with those words.
function(mote_add_notice name file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  if(ARGC GREATER 2)
    string(FIND "${text}" "${ARGV2}" place)
    if(place LESS 0)
      message(FATAL_ERROR "mote finds no notice in ${file}.")
    endif()
    string(SUBSTRING "${text}" 0 ${place} before)
    string(FIND "${before}" "/*" start REVERSE)
    string(SUBSTRING "${text}" ${start} -1 text)
    string(FIND "${text}" "*/" length)
    string(SUBSTRING "${text}" 0 ${length} text)
    string(APPEND text "*/\n")
  endif()
  # Debian's files only point to this licence, which asks that a copy goes with the code.
  set(apache /usr/share/common-licenses/Apache-2.0)
  if(text MATCHES ${apache} AND EXISTS ${apache})
    file(READ ${apache} licence)
    string(APPEND text "\n${licence}")
  endif()
  file(WRITE ${notices_folder}/${name}.txt "${text}")
endfunction()

# For code whose headers lack their licence: this finds the file that its package has installed. `near` is a file or a
# folder of that package.
function(mote_find_notice name debian_package near)
  string(TOUPPER MOTE_${name}_NOTICE entry)
  get_filename_component(near "${near}" REALPATH)
  get_filename_component(folder "${near}" DIRECTORY)
  file(GLOB from_pip LIST_DIRECTORIES ON ${folder}/../lib/python3*/site-packages/${name}*.dist-info
       ${folder}/../Lib/site-packages/${name}*.dist-info)
  find_file(${entry} NAMES copyright LICENSE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The licence of ${name}"
            PATHS ${from_pip} ${folder} ${folder}/share/${name} ${folder}/share/licenses/${name}
                  ${folder}/../share/licenses/python-${name} /usr/share/doc/${debian_package}
            PATH_SUFFIXES licenses)
  if(${entry})
    mote_add_notice(${name} ${${entry}})
  else()
    message(WARNING "mote finds no licence of ${name} for its notices. Name that file with -D${entry}=...")
  endif()
endfunction()

file(REMOVE_RECURSE ${notices_folder})
if(lua_source)
  mote_add_notice(lua ${lua_source}/lua.h "Permission is hereby granted")
endif()
if(NOT EMSCRIPTEN)
  mote_add_notice(minizip ${minizip_source}/unzip.h "Permission is granted")
  mote_add_notice(zlib ${MOTE_ZLIB_INCLUDE_DIR}/zlib.h "Permission is granted")
endif()
mote_add_notice(stb ${MOTE_STB_INCLUDE_DIR}/stb_image.h "Permission is hereby granted")
mote_find_notice(cglm libcglm-dev ${MOTE_CGLM_INCLUDE_DIR})
mote_find_notice(glad python3-glad ${GLAD_PROGRAM})
