#include "post/cover.glsl"
