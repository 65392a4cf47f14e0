// Double-float arithmetic, for compiled functions that need more than a float's 24 bits. A vec2 is such a number: the
// nearest float, which is its head, and what that leaves over, which is its tail. Needs lua.glsl and noise.glsl.
#ifndef HAS_LUA_PAIR
#define HAS_LUA_PAIR

// The sum of two floats, of which the first is the greater.
vec2 pair_of(vec2 parts) {
    parts = rounded(parts);
    precise float head = rounded(parts.x + parts.y), tail = rounded(parts.y - rounded(head - parts.x));
    return lua_is_finite(head) ? vec2(head, tail) : vec2(parts.x, 0.0);
}

vec2 pair_add(vec2 a, vec2 b) {
    a.x = rounded(a.x);
    b.x = rounded(b.x);
    precise float sum = rounded(a.x + b.x), share = rounded(sum - a.x);
    precise float error = rounded(rounded(a.x - rounded(sum - share)) + rounded(b.x - share)) + (a.y + b.y);
    return pair_of(vec2(sum, error));
}

vec2 pair_multiply(vec2 a, vec2 b) {
    precise float product = rounded(a.x * b.x);
    return pair_of(vec2(product, fma(a.x, b.y, a.y * b.x) - lua_residual(product, a.x, b.x)));
}

vec2 pair_divide(vec2 a, vec2 b) {
    precise float quotient = lua_divide(a.x, b.x);
    return pair_of(vec2(quotient, (lua_residual(a.x, quotient, b.x) + fma(-quotient, b.y, a.y)) / b.x));
}

bool pair_less(vec2 a, vec2 b) { return (a.x == b.x ? a.y < b.y : a.x < b.x) && lua_ordered(a.x, b.x); }
bool pair_at_most(vec2 a, vec2 b) { return (a.x == b.x ? a.y <= b.y : a.x < b.x) && lua_ordered(a.x, b.x); }
bool pair_equal(vec2 a, vec2 b) { return a == b && lua_ordered(a.x, b.x); }
bool pair_is_whole(vec2 a) { return lua_is_whole(a.x) && floor(a.y) == a.y; }

vec2 pair_abs(vec2 a) { return a.x < 0.0 ? -a : a; }
vec2 pair_floor(vec2 a) { return pair_of(vec2(floor(a.x), floor(a.x) == a.x ? floor(a.y) : 0.0)); }
vec2 pair_ceil(vec2 a) { return -pair_floor(-a); }
vec2 pair_trunc(vec2 a) { return pair_floor(pair_abs(a)) * (a.x < 0.0 ? -1.0 : 1.0); }

// The floored quotient and the remainder. The first guess at the quotient may be off by one.
vec4 pair_floored(vec2 a, vec2 b) {
    vec2 quotient = pair_floor(pair_divide(a, b));
    vec2 rest = quotient.x == 0.0 ? a : pair_add(a, -pair_multiply(quotient, b));
    float more = rest.x * sign(b.x) < 0.0 ? -1.0 : float(pair_at_most(pair_abs(b), pair_abs(rest)));
    return vec4(pair_add(quotient, vec2(more, 0.0)), more == 0.0 ? rest : pair_add(rest, -more * b));
}

vec2 pair_fmod(vec2 a, vec2 b) { return pair_floored(pair_abs(a), pair_abs(b)).zw * (a.x < 0.0 ? -1.0 : 1.0); }

// A remainder as a float, which is never rounded up to the divisor.
float pair_within(vec2 rest, vec2 divisor) {
    bool is_rounded_up = abs(rest.x) == abs(divisor.x) && lua_is_finite(rest.x);
    return uintBitsToFloat(floatBitsToUint(rest.x) - uint(is_rounded_up));
}

// The same angle, with its whole turns taken away.
float pair_angle(vec2 a) {
    const vec2 TURN = vec2(6.28318548202514648, -1.74845553e-7);
    float turns = round(a.x / TURN.x);
    precise float angle = lua_residual(a.x, turns, TURN.x) + fma(-turns, TURN.y, a.y);
    return angle;
}

// The time `dt` before the end of a step, from the times of its end and its start, and its length.
vec2 pair_time_before(vec4 times, float dt, float length) {
    return dt == length ? times.zw : pair_add(times.xy, vec2(-dt, 0.0));
}

// A stateless particle's birth is worked out afresh at each draw. Rounding it to a microsecond holds it still.
vec2 pair_birth_time(vec2 now, uint age_seconds, float age_rest) {
    vec2 time = pair_add(pair_add(now, vec2(-float(int(age_seconds)), 0.0)), vec2(-age_rest, 0.0));
    return pair_of(round(time * 1048576.0) / 1048576.0);
}

// What the float of an age leaves over, from its whole seconds and the rest. A young particle's float is good enough.
float pair_age_tail(float age, uint seconds, float rest) {
    precise float tail = rounded(float(int(seconds)) - rounded(age)) + rest;
    return int(seconds) < 16 ? 0.0 : tail;
}

// The lattice of the noise repeats every 3 units along each axis. So the point is brought near zero, and the keys of
// its corners are moved instead.
Simplex pair_simplex(vec2 x, vec2 y, vec2 z) {
    vec3 periods = round(vec3(x.x, y.x, z.x) / 3.0);
    vec3 near =
        vec3(lua_residual(x.x, periods.x, 3.0), lua_residual(y.x, periods.y, 3.0), lua_residual(z.x, periods.z, 3.0));
    precise vec3 point = near + vec3(x.y, y.y, z.y);
    uvec3 steps = uvec3(ivec3(periods));
    uvec3 strides = (3u * steps + steps.x + steps.y + steps.z) * NOISE_STRIDES;
    Simplex simplex = simplex_around(point);
    simplex.keys += strides.x + strides.y + strides.z;
    return simplex;
}
#endif
