// Where a force or a collider sits. Points are in world axes, from a particle's whole-metre origin, unless they are
// called its own.
#ifndef HAS_LOCAL_FRAME
#define HAS_LOCAL_FRAME

// A position that keeps its precision far from the origin.
struct Point {
    ivec3 whole;
    vec3 rest;
};

struct LocalFrame {
    mat3 basis;
    mat3 to_own;
    vec3 center;
};

CoordinateFrame world_frame() {
    return CoordinateFrame(vec4[](vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0)),
                           ivec3(0), 1u);
}

vec3 way_between(Point from, Point to) { return vec3(to.whole - from.whole) + (to.rest - from.rest); }

LocalFrame local_frame_of(CoordinateFrame frame, Point at, ivec3 origin) {
    mat3 basis = basis_of(frame.axes);
    ivec3 whole = frame.upright != 0u ? at.whole : ivec3(0);
    vec3 rest = shift_of(frame.axes) + basis * (vec3(at.whole - whole) + at.rest);
    return LocalFrame(basis, inverse_of(basis), vec3(frame.origin - origin + whole) + rest);
}

vec3 own_point(LocalFrame local_frame, vec3 point) { return local_frame.to_own * (point - local_frame.center); }

// How far a point that is fixed to a local frame goes with it. Where the local frame holds still, this is exactly zero.
vec3 drift_of(LocalFrame before, LocalFrame now, vec3 point) {
    return (now.center - before.center) + (now.basis - before.basis) * own_point(before, point);
}

// `whole * rate`, as a whole number that wraps and a fraction that is exact however great the product is.
void split_product(ivec3 whole, vec3 rate, out ivec3 units, out vec3 fraction) {
    ivec3 high, low;
    imulExtended(whole, ivec3(fract(rate) * 1073741824.0), high, low);
    units = whole * ivec3(floor(rate)) + (high << 2) + ivec3(uvec3(low) >> 30);
    fraction = vec3(low & 0x3fffffff) / 1073741824.0;
}
#endif
