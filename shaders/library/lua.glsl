// Lua's meaning for the operations that compiled functions use. Nothing here loops: llvmpipe counts every pass of a
// thread against one limit.
#include "library/precise.glsl"

const float LUA_PI = 3.14159265359, LUA_WORD = 4294967296.0;

// These read the bits, since a driver may assume that no float is NaN or infinite.
uint lua_magnitude(float x) { return floatBitsToUint(x) & 0x7fffffffu; }
bool lua_is_nan(float x) { return lua_magnitude(x) > 0x7f800000u; }
bool lua_is_finite(float x) { return lua_magnitude(x) < 0x7f800000u; }
float lua_nan() { return uintBitsToFloat(0x7fc00000u); }

// Whether neither is NaN. NVIDIA's compiler turns `!(a < b)` into `a >= b`, and Mesa's does not.
bool lua_ordered(float a, float b) {
#ifdef SOFTWARE
    return true;
#else
    return max(lua_magnitude(a), lua_magnitude(b)) <= 0x7f800000u;
#endif
}

// Whether a 64-bit integer has this value.
bool lua_is_whole(float x) { return lua_magnitude(x) < 0x5f000000u && floor(x) == x; }

bool lua_within(float x, int low, int high) { return lua_is_whole(x) && x >= float(low) && x <= float(high); }

// The first fault stands.
uint lua_check(uint fault, bool holds, uint number) { return holds || fault != 0u ? fault : number; }

bool lua_overruns(inout int budget, inout uint fault, uint number) {
    budget--;
    fault = lua_check(fault, budget >= 0, number);
    return budget < 0;
}

// Whether a loop over floats is done. As in the VM, a NaN ends it, but not before its first pass.
bool lua_is_past(int pass, float counter, float limit, float step) {
    bool has_nan = lua_is_nan(counter) || lua_is_nan(limit);
    return has_nan ? pass > 0 : step > 0.0 ? counter > limit : counter < limit;
}

// The difference of two far numbers.
float lua_apart(float base, float rest, float other_base, float other_rest) {
    precise float apart = rounded(base - other_base) + rounded(rest - other_rest);
    return apart;
}

// a - b * c, rounded once, where b is a / c or its floor. Some drivers round twice in fma, as llvmpipe does, and AMD's
// before RDNA2. So each factor is split into halves of 12 bits, whose products need no rounding (Dekker's method).
float lua_residual(float a, float b, float c) {
    a = rounded(a);
    float b_head = uintBitsToFloat(floatBitsToUint(b) + 0x800u & 0xfffff000u);
    float c_head = uintBitsToFloat(floatBitsToUint(c) & 0xfffff000u);
    precise float b_tail = rounded(rounded(b) - b_head), c_tail = rounded(rounded(c) - c_head);
    precise float residual = fma(-b_tail, c_tail, fma(-b_tail, c_head, fma(-b_head, c_tail, fma(-b_head, c_head, a))));
    return residual;
}

// A GPU multiplies by a reciprocal, which would make 49 / 49 less than 1.
float lua_divide(float a, float b) {
    float quotient = rounded(rounded(a) / rounded_divisor(b));
#ifndef SOFTWARE
    float better = fma(lua_residual(a, quotient, b), 1.0 / b, quotient);
    if (lua_is_finite(better)) quotient = better;
#endif
    return quotient;
}

float lua_sqrt(float x) {
    float root = rounded(sqrt(x));
#ifndef SOFTWARE
    float better = fma(lua_residual(x, root, root), 0.5 / root, root);
    if (lua_is_finite(better)) root = better;
#endif
    return root;
}

// A large quotient may have been rounded up to a whole number. For a divisor such as 0.1, that is what the VM does too.
float lua_floor_divide(float a, float b) {
    float quotient = floor(lua_divide(a, b));
    return floor(b) == b && lua_residual(a, quotient, b) * b < 0.0 ? quotient - 1.0 : quotient;
}

// The second step takes up the rounding of a large quotient.
float lua_fmod(float a, float b) {
    float size = abs(b), rest = abs(a);
    rest = lua_residual(rest, floor(rest / size), size);
    rest = lua_residual(rest, floor(rest / size), size);
    if (rest < 0.0) rest += size;
    if (rest >= size) rest -= size;
    return abs(a) < size ? a : a < 0.0 ? -rest : rest;
}

float lua_modulo(float a, float b) {
    float rest = lua_fmod(a, b);
    return (b < 0.0 ? rest > 0.0 : rest < 0.0) ? rest + b : rest;
}

// A number that leaves the same remainder as `a`, and whose quotient is small enough for lua_fmod.
float lua_shorten(float a, float b) { return abs(a) < 1e12 ? a : lua_fmod(a, b * 4194304.0); }

float lua_fraction(float x) { return lua_magnitude(x) == 0x7f800000u ? 0.0 : x - trunc(x); }

// For a count below 64. Squaring is exact wherever the result can be.
float lua_whole_power(float x, int count) {
    float x2 = x * x, x4 = x2 * x2, x8 = x4 * x4, x16 = x8 * x8;
    return ((count & 1) != 0 ? x : 1.0) * ((count & 2) != 0 ? x2 : 1.0) * ((count & 4) != 0 ? x4 : 1.0) *
           ((count & 8) != 0 ? x8 : 1.0) * ((count & 16) != 0 ? x16 : 1.0) * ((count & 32) != 0 ? x16 * x16 : 1.0);
}

float lua_power(float x, float y) {
    if (y == 2.0) return x * x;
    if (y == 0.5) return lua_sqrt(lua_is_finite(x) ? x : abs(x));
    bool is_whole = floor(y) == y;
    if (is_whole && abs(y) < 64.0) {
        float power = lua_whole_power(x, int(abs(y)));
        return y < 0.0 ? lua_divide(1.0, power) : power;
    }
    if (x == 1.0) return 1.0;
    if (lua_is_nan(x) || lua_is_nan(y) || (x < 0.0 && !is_whole && lua_is_finite(x))) return lua_nan();
    if (x == 0.0) return y < 0.0 ? uintBitsToFloat(0x7f800000u) : 0.0;
    float power = x == -1.0 ? 1.0 : exp2(y * log2(abs(x)));
    return x < 0.0 && fract(y * 0.5) == 0.5 ? -power : power;
}

// A result that is whole but for rounding is made whole, so that the floor of log(1000, 10) is 3.
float lua_log(float x, float base) {
    float ratio = lua_divide(log2(x), log2(base)), nearest = round(ratio);
    return abs(ratio - nearest) < 1e-4 && lua_power(base, nearest) == x ? nearest : ratio;
}

// Mesa's own is off by up to 1e-4. This folds the angle to within 22.5 degrees, and sums the series.
float lua_atan(float y, float x) {
    float small = min(abs(x), abs(y)), large = max(abs(x), abs(y));
    float t = large == 0.0 ? 0.0 : small == large ? 1.0 : small / large;
    bool is_steep = t > 0.41421356;
    if (is_steep) t = (t - 1.0) / (t + 1.0);
    float s = t * t;
    float tail = 1.0 / 9.0 - s * (1.0 / 11.0 - s * (1.0 / 13.0 - s / 15.0));
    float angle = t * (1.0 - s * (1.0 / 3.0 - s * (1.0 / 5.0 - s * (1.0 / 7.0 - s * tail))));
    if (is_steep) angle += LUA_PI / 4.0;
    if (abs(y) > abs(x)) angle = LUA_PI / 2.0 - angle;
    if (x < 0.0) angle = LUA_PI - angle;
    return lua_is_nan(x) || lua_is_nan(y) ? lua_nan() : y < 0.0 ? -angle : angle;
}

float lua_other_leg(float x) {
    precise float square = rounded(1.0 - x) * rounded(1.0 + x);
    return sqrt(square);
}

float lua_asin(float x) { return lua_atan(x, lua_other_leg(x)); }
float lua_acos(float x) { return lua_atan(lua_other_leg(x), x); }

float lua_smoothstep(float beyond, float width) {
    float t = width == 0.0 ? float(beyond >= 0.0) : clamp(lua_divide(beyond, width), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

// A curve holds still outside 0 to 1, and NaN counts as before it.
float lua_curve_time(float t) { return lua_is_nan(t) ? -1.0 : clamp(t, -1.0, 2.0); }

// How far a curve has gone towards a key. The segment is given as its start and one over its length.
float lua_segment(float t, float start, float rate, float bias, float slope) {
    return ease_by(clamp((t - start) * rate, 0.0, 1.0), bias, slope);
}

// A whole float modulo 2^32, or 0 if it is not finite.
int lua_wrap(float x) {
    precise float size = rounded(abs(x)), low = size - floor(size / LUA_WORD) * LUA_WORD;
    int bits = lua_is_finite(x) ? int(uint(low)) : 0;
    return x < 0.0 ? -bits : bits;
}

// An ivec2 is a 64-bit integer, lower word first. lua_wide.glsl has the arithmetic that needs both words.
bool lua_less(ivec2 a, ivec2 b) { return a.y == b.y ? uint(a.x) < uint(b.x) : a.y < b.y; }
bool lua_at_most(ivec2 a, ivec2 b) { return !lua_less(b, a); }
bool lua_below(ivec2 a, ivec2 b) { return a.y == b.y ? uint(a.x) < uint(b.x) : uint(a.y) < uint(b.y); }

// The quotient, rounded towards zero, and the remainder. The size of `a` must fit a word.
ivec2 lua_truncated(ivec2 a, ivec2 b) {
    uint dividend = uint(a.y < 0 ? -a.x : a.x), divisor = uint(b.y < 0 ? -b.x : b.x);
    uint quotient = divisor == 0u || b.y > 0 || b.y < -1 ? 0u : dividend / max(divisor, 1u);
    int rest = int(dividend - quotient * divisor);
    return ivec2((a.y ^ b.y) < 0 ? -int(quotient) : int(quotient), a.y < 0 ? -rest : rest);
}

ivec2 lua_floored(ivec2 a, ivec2 b) {
    ivec2 result = lua_truncated(a, b);
    return result.y != 0 && (a.y ^ b.y) < 0 ? result + ivec2(-1, b.x) : result;
}

// The lower word of a logical shift to the left.
int lua_shift(ivec2 a, float by) {
    int count = int(min(abs(by), 64.0)), part = count & 31;
    if (by >= 0.0) return count < 32 ? a.x << part : 0;
    uvec2 words = count < 32 ? uvec2(a) : uvec2(count < 64 ? a.y : 0, 0);
    return int(words.x >> part | words.y << 1 << (31 - part));
}

uint lua_upper_product(uint a, uint b) {
    uint upper, lower;
    umulExtended(a, b, upper, lower);
    return upper;
}

uint lua_roll(inout uint rng_state) {
    rng_state = hash(rng_state + 0x9e3779b9u);
    return rng_state;
}

float lua_random(inout uint rng_state) { return float(lua_roll(rng_state) >> 8) / 16777216.0; }

int lua_random(inout uint rng_state, int low, int high) {
    uint bits = lua_roll(rng_state), count = uint(high - low) + 1u;
    return low + int(count == 0u ? bits : lua_upper_product(bits, count));
}
