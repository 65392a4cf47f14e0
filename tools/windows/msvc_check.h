/* msvc_check.lua puts this before each file. MinGW's headers hide one of MSVC's keywords under a macro. */
#include <_mingw.h>
#undef __forceinline
