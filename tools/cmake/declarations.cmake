# Writes OUTPUT: a Lua module that gives the declarations of HEADER, for LuaJIT's FFI, which has no preprocessor.
file(READ ${HEADER} text)
string(REGEX REPLACE "\\\\\n" "" text "${text}")
string(REGEX REPLACE "\n#ifdef __cplusplus\n[^#]*#endif" "" text "${text}")
string(REGEX REPLACE "\n#[^\n]*" "" text "${text}")
file(WRITE ${OUTPUT} "-- Written by the build, from mote.h.\nreturn [==[\n${text}]==]\n")
