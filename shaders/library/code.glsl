// What the bodies of per-particle Lua functions may call. Each of them includes this.
#ifndef HAS_CODE
#define HAS_CODE
#include "library/ease.glsl"
#include "library/noise.glsl"
#include "library/lua.glsl"
#endif
