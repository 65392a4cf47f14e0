// Lua's 64-bit integers, for compiled functions that may need more than one word. An ivec2 is such an integer, lower
// word first. Needs lua.glsl.
#ifndef HAS_LUA_WIDE
#define HAS_LUA_WIDE
#include "library/repeat.glsl"

ivec2 wide_add(ivec2 a, ivec2 b) {
    uvec2 sum = uvec2(a) + uvec2(b);
    return ivec2(sum.x, sum.y + uint(sum.x < uint(a.x)));
}

ivec2 wide_subtract(ivec2 a, ivec2 b) {
    uvec2 difference = uvec2(a) - uvec2(b);
    return ivec2(difference.x, difference.y - uint(uint(a.x) < uint(b.x)));
}

ivec2 wide_multiply(ivec2 a, ivec2 b) {
    uvec2 u = uvec2(a), v = uvec2(b);
    return ivec2(u.x * v.x, lua_upper_product(u.x, v.x) + u.x * v.y + u.y * v.x);
}

ivec2 wide_signed(ivec2 size, bool is_negative) { return is_negative ? wide_subtract(ivec2(0), size) : size; }

// A size is read without a sign, so that of the least integer is 2^63.
ivec2 wide_size(ivec2 a) { return wide_signed(a, a.y < 0); }

// Two floats whose sum is `a`. From 2^48 on, the lowest 16 bits only say whether any is set, which is all that rounding
// and comparing need of them.
vec2 wide_parts(ivec2 a) {
    uvec2 size = uvec2(wide_size(a));
    bool is_long = size.y > 0xffffu;
    if (is_long) size = uvec2(size.y << 16 | size.x >> 16 | uint((size.x & 0xffffu) != 0u), size.y >> 16);
    vec2 parts = vec2(float(int(size.y << 8 | size.x >> 24)) * 16777216.0, float(int(size.x & 0xffffffu)));
    return parts * ((is_long ? 65536.0 : 1.0) * (a.y < 0 ? -1.0 : 1.0));
}

float wide_to_float(ivec2 a) {
    vec2 parts = wide_parts(a);
    precise float sum = rounded(parts.x + parts.y);
    return sum;
}

// For a float from 0 up to 2^64. Its fraction is dropped.
ivec2 wide_from_size(float size) {
    size = rounded(size);
    precise float upper = floor(size / LUA_WORD), lower = size - upper * LUA_WORD;
    return ivec2(uvec2(lower, upper));
}

// A whole float, or 0 if no integer has its value.
ivec2 wide_from_float(float x) {
    return wide_signed(wide_from_size(lua_magnitude(x) <= 0x5f000000u ? abs(x) : 0.0), x < 0.0);
}

// The quotient and the remainder of the sizes of two integers, where the first size fits a word.
ivec4 wide_divide_word(ivec2 a, ivec2 b) {
    uvec2 dividend = uvec2(wide_size(a)), divisor = uvec2(wide_size(b));
    uint quotient = divisor.y != 0u ? 0u : dividend.x / max(divisor.x, 1u);
    return ivec4(quotient, 0, dividend.x - quotient * divisor.x, 0);
}

float wide_estimate(ivec2 size) { return float(uint(size.y)) * LUA_WORD + float(uint(size.x)); }

// A step of long division, which finds the next 18 bits of the quotient.
ivec4 wide_divide_further(ivec4 so_far, ivec2 divisor, float reciprocal) {
    ivec2 part = wide_from_size(wide_estimate(so_far.zw) * reciprocal);
    return ivec4(wide_add(so_far.xy, part), wide_subtract(so_far.zw, wide_multiply(part, divisor)));
}

// The quotient and the remainder of the sizes of any two integers.
ivec4 wide_divide(ivec2 a, ivec2 b) {
    ivec4 result = ivec4(0, 0, wide_size(a));
#ifndef SOFTWARE
    if (result.w == 0) return wide_divide_word(a, b);
#endif
    // The reciprocal is 2^-19 too small, which is more than all the rounding. So no step takes away too much.
    ivec2 divisor = wide_size(b);
    float reciprocal = (1.0 - 1.0 / 524288.0) / max(wide_estimate(divisor), 1.0);
    REPEAT_4(i, result = wide_divide_further(result, divisor, reciprocal));
    return lua_below(result.zw, divisor) ? result
                                         : ivec4(wide_add(result.xy, ivec2(1, 0)), wide_subtract(result.zw, divisor));
}

// The quotient, rounded towards zero, and the remainder, from those of the sizes.
ivec4 wide_truncated(ivec2 a, ivec2 b, ivec4 sizes) {
    return ivec4(wide_signed(sizes.xy, (a.y ^ b.y) < 0), wide_signed(sizes.zw, a.y < 0));
}

ivec4 wide_floored(ivec2 a, ivec2 b, ivec4 sizes) {
    ivec4 result = wide_truncated(a, b, sizes);
    bool is_over = (result.z | result.w) != 0 && (a.y ^ b.y) < 0;
    return is_over ? ivec4(wide_add(result.xy, ivec2(-1)), wide_add(result.zw, b)) : result;
}

// Rounds a size to 53 bits, with ties to even, as Lua does when it makes a float of an integer.
ivec2 wide_as_double(ivec2 size) {
    int excess = int(uint(size.y) >> 21);
    int halfway = int(uintBitsToFloat(floatBitsToUint(float(excess)) & 0x7f800000u));
    ivec2 raised = wide_add(size, ivec2(halfway - int((size.x & 2 * halfway) == 0), 0));
    return excess == 0 ? size : ivec2(raised.x & -2 * halfway, raised.y);
}

// A smaller integer that leaves the same remainder as `a` when Lua divides it by a double-float.
ivec2 wide_shorten(ivec2 a, vec2 divisor) {
    bool is_whole = lua_is_whole(divisor.x) && lua_is_whole(divisor.y);
    // A float's mantissa is a whole multiple of it.
    ivec2 multiple = is_whole ? wide_add(wide_from_float(divisor.x), wide_from_float(divisor.y))
                              : ivec2(floatBitsToUint(divisor.x) & 0x7fffffu | 0x800000u, 0);
    bool has_multiple = is_whole || (divisor.y == 0.0 && abs(divisor.x) < 8388608.0);
    return has_multiple ? wide_signed(wide_divide(wide_as_double(wide_size(a)), multiple).zw, a.y < 0) : a;
}

// Where the interval has no more than 2^32 integers, this picks the same one as lua_random.
ivec2 wide_random(inout uint rng_state, ivec2 low, ivec2 high) {
    uint upper = lua_roll(rng_state), lower = hash(upper ^ 0x6c6f7765u);
    uvec2 count = uvec2(wide_add(wide_subtract(high, low), ivec2(1, 0)));
    ivec2 offset = ivec2(upper * count.y, lua_upper_product(upper, count.y));
    offset = wide_add(offset, ivec2(lua_upper_product(upper, count.x), 0));
    offset = wide_add(offset, ivec2(lua_upper_product(lower, count.y), 0));
    return wide_add(low, count == uvec2(0u) ? ivec2(upper, lower) : offset);
}
#endif
