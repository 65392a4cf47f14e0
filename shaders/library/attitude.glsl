// The ways in the world that a particle's own axes point. The particle is as `look_of` left it. A frame's scale is not
// in these, since it is already in the particle's size.

#define STREAM_TUMBLE 16u

mat3 turn_about(vec3 axis, float angle) {
    vec2 turn = on_circle(fract(angle / TAU));
    mat3 crossing = mat3(0.0, axis.z, -axis.y, -axis.z, 0.0, axis.x, axis.y, -axis.x, 0.0);
    return mat3(turn.x) + crossing * turn.y + outerProduct(axis, axis) * (1.0 - turn.x);
}

// The least turn that takes +Y along `way`.
mat3 pointing(vec3 way) {
    if (dot(way, way) < 1e-20) return mat3(1.0);
    vec3 halfway = normalize(way) + vec3(0.0, 1.0, 0.0);
    halfway = dot(halfway, halfway) < 1e-8 ? vec3(0.0, 0.0, 1.0) : normalize(halfway);
    return (2.0 * outerProduct(halfway, halfway) - mat3(1.0)) * mat3(-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0);
}

// With align = "fixed", before `angle` and `spin`. These are unit vectors at right angles, and may be mirrored.
mat3 unspun_axes(Particle p, Placement placement) {
    mat3 axes = axes_of_quaternion(p.rotation);
    if (is_mirrored(p)) axes[2] = -axes[2];
    return p.local ? unscaled_axes(mat3(placement.to_eye)) * axes : axes;
}

// The same, once `angle` and `spin` have turned it about one of its own axes.
mat3 fixed_axes(Particle p, Placement placement, vec3 spin_axis) {
    return unspun_axes(p, placement) * turn_about(spin_axis, angle_of(p));
}

// With any alignment.
mat3 mesh_axes(Particle p, Placement placement) {
    const vec3 UP = vec3(0.0, 1.0, 0.0), OUT = vec3(0.0, 0.0, 1.0);
    if (is_styled(emitter.style, ALIGN_FIXED)) return fixed_axes(p, placement, has(PLANE_XY) ? OUT : UP);
    mat3 frame = mat3(placement.to_eye);
    vec3 axis = has(PLANE_XY) ? OUT : on_sphere(random3(p.key, STREAM_TUMBLE).xy);
    mat3 turn = turn_about(is_styled(emitter.style, ALIGN_VELOCITY | IS_ORIENTED) ? UP : axis, angle_of(p));
    if (is_styled(emitter.style, ALIGN_VELOCITY)) return pointing(frame * pointing_of(p)) * turn;
    if (is_styled(emitter.style, ALIGN_VERTICAL)) return turn;
    REPEAT_3(i, frame[i] *= inversesqrt(max(dot(frame[i], frame[i]), 1e-30)));
    return frame * turn;
}
