# A script that writes OUTPUT, with a line FUNCTION(name, is_old) for each function in ALL, which is a header of glad's.
# `is_old` is 1 for those that the header OLD has too.
cmake_minimum_required(VERSION 3.18)

function(read_names header names)
  file(STRINGS ${header} lines REGEX "^#define gl[A-Za-z0-9_]+ glad_gl")
  list(TRANSFORM lines REPLACE "^#define ([A-Za-z0-9_]+) .*" "\\1")
  set(${names} ${lines} PARENT_SCOPE)
endfunction()

read_names(${ALL} all)
read_names(${OLD} old)
set(text "")
foreach(name IN LISTS all)
  if(name IN_LIST old)
    string(APPEND text "FUNCTION(${name}, 1)\n")
  else()
    string(APPEND text "FUNCTION(${name}, 0)\n")
  endif()
endforeach()
file(WRITE ${OUTPUT} "${text}")
