#include "grade/cover.glsl"
