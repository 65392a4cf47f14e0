// Eases the share `u` of a curve's segment. runtime/math/keys.lua has the bias and the slope of each ease.
#ifndef HAS_EASE
#define HAS_EASE
float ease_by(float u, float bias, float slope) { return u * (u + 2.0 * (1.0 - u) * (bias + slope * u)); }
#endif
