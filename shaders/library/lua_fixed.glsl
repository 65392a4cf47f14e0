// The doubles of a `for` loop over floats, as 64-bit integers that count one small unit. Needs lua_wide.glsl.
#ifndef HAS_LUA_FIXED
#define HAS_LUA_FIXED

const float FIXED_MOST = 4611686018427387904.0; // 2^62

// The most that a loop's variable can be in size.
float fixed_size(float first, float limit, float step, int passes) {
    return max(abs(first), min(abs(limit), abs(first) + float(passes) * abs(step))) + abs(step);
}

// Makes room for a dividend too, unless that would leave the loop too few bits.
float fixed_size_with(float size, float dividend) {
    return abs(dividend) < 64.0 * size ? max(size, abs(dividend)) : size;
}

// The units in 1: the power of two that brings `size` to just below FIXED_MOST.
float fixed_scale(float size) { return uintBitsToFloat(315u - max(lua_magnitude(size) >> 23, 64u) << 23); }

// From three floats whose sum is a double. One that is too large is given a size that no value of the loop reaches.
ivec2 fixed_of(vec3 parts, float scale) {
    vec3 units = abs(parts.x * scale) < FIXED_MOST ? parts * scale : vec3(sign(parts.x) * 1.5 * FIXED_MOST, 0.0, 0.0);
    return wide_add(wide_add(wide_from_float(units.x), wide_from_float(round(units.y))),
                    wide_from_float(round(units.z)));
}

ivec2 fixed_round(ivec2 a) { return wide_signed(wide_as_double(wide_size(a)), a.y < 0); }

// A quotient such as 1 / n, rounded to a double. Unless the divisor is a whole number, `estimate` stands for it.
ivec2 fixed_divide(ivec2 dividend, vec3 divisor, ivec2 estimate) {
    ivec4 sizes = wide_divide(dividend, wide_from_float(divisor.x));
    // A remainder breaks a tie in the rounding.
    bool is_rounded = uint(sizes.y) >= 0x400000u;
    if (is_rounded && (sizes.z | sizes.w) != 0) sizes.x |= 1;
    if (!is_rounded && float(sizes.z) * 2.0 > abs(divisor.x)) sizes.xy = wide_add(sizes.xy, ivec2(1, 0));
    bool is_whole = lua_is_whole(divisor.x) && divisor.x != 0.0 && divisor.y == 0.0;
    bool was_too_large = wide_size(dividend).y >= 0x40000000;
    return is_whole && !was_too_large ? wide_signed(wide_as_double(sizes.xy), dividend.y < 0 != divisor.x < 0.0)
                                      : estimate;
}
#endif
