// A particle's rotation, scale and spin at some age. They follow from its emitter's table, and from the little that
// the particle stores: see `base_rotation` and `written_scale` in struct Particle.

// A pose is slow to compile, so a program that can never need one has HAS_NO_POSE.
bool is_orienting(uint flags) {
#if defined(PLAIN) || defined(HAS_NO_POSE)
    return false;
#else
    return (emitter.orienting & flags) != 0u;
#endif
}

// The `base_rotation` of a particle that is born in this frame.
vec4 base_rotation_in(mat3 basis) {
    mat3 axes = unscaled_axes(basis);
    vec3 z = cross(axes[0], axes[1]);
    return quaternion_of_axes(mat3(axes[0], axes[1], z)) * (dot(z, axes[2]) < 0.0 ? 2.0 : 1.0);
}

// What a curve's key adds to the curve's integral up to `t`. A key is a time, a value, and the bias and the slope of
// the ease that leads to it, as in library/ease.glsl.
float area_added_by(vec4 key, vec4 key_before, float t) {
    float span = max(key.x - key_before.x, 0.0), u = clamp((t - key_before.x) / max(span, 1e-20), 0.0, 1.0);
    float eased_area = u * u * (key.z + u * ((1.0 - 2.0 * key.z + 2.0 * key.w) / 3.0 - 0.5 * key.w * u));
    return (key.y - key_before.y) * (span * eased_area + max(t - key_before.x - span, 0.0));
}

// The mean of a wave up to `t`. A wave is an offset, an amplitude, a frequency and a phase.
float mean_of_wave(vec4 wave, float t) {
    float x = 0.5 * TAU * wave.z * t;
    float sinc = abs(x) < 0.2 ? 1.0 - x * x / 6.0 * (1.0 - x * x / 20.0) : sin(x) / x;
    return wave.x + wave.y * sin(wave.w + x) * sinc;
}

struct Pose {
    vec4 turn; // from its base rotation
    vec3 scale;
    vec3 scale_factor;
    float spin_factor; // the mean of `spin_over_life` since its birth
};

Pose pose_of(Particle p, Row row) {
    if (!is_orienting(HAS_ORIENTATION)) return Pose(NO_ROTATION, vec3(1.0), vec3(1.0), 1.0);
    float t = max(life_of(p), 1e-12), area = 0.0;
    uint keys = is_orienting(SPIN_VARIES) ? emitter.spin_keys : 0u;
    vec4 key = vec4(0.0);
    Orientation o;
    // One loop reads the keys and then the emitter's own record, since each call that reads one is slow to compile.
    for (uint i = 0u;; i++) {
#ifdef SPECIALISED
        if (i == keys) break;
#endif
        o = read_orientation(p, row, emitter.orientation + i * (1u + RECORD_VECTORS), t);
        if (i == keys) break;
        vec4 next = vec4(o.key_x, o.key_y, o.key_z, o.key_w);
        area += i == 0u ? next.y * t : area_added_by(next, key, t);
        key = next;
    }
#ifdef SPECIALISED
    o = orientation_of(p, row);
#endif
    Pose pose = Pose(NO_ROTATION, o.scale, o.scale_factor, 1.0);
    if (is_orienting(SPIN_VARIES)) pose.spin_factor = is_orienting(SPIN_IS_WAVE) ? mean_of_wave(key, t) : area / t;
    if ((emitter.style & ALIGN_FIXED) == 0u) return pose;

    float angle = length(o.axis_and_angle.xyz), speed = length(o.angular_velocity);
    pose.turn = angle > 0.0 ? quaternion_about(o.axis_and_angle.xyz / angle, angle / TAU)
                            : quaternion_of_angles(o.euler_angles);
    vec4 spun = quaternion_about(o.angular_velocity / max(speed, 1e-30), phase_of(p, speed * pose.spin_factor / TAU));
    pose.turn = quaternion_product(pose.turn, spun);
    if (is_mirrored(p)) pose.turn.xy = -pose.turn.xy;
    return pose;
}

Pose pose_at_age(Particle p, Row row, float age) {
    p.age = p.age_rest = max(age, 0.0);
    p.age_seconds = 0u;
    return pose_of(p, row);
}

// Gives a particle its `rotation` and its `scale`.
void take_pose(inout Particle p, Pose pose) {
    p.rotation = normalize(quaternion_product(p.base_rotation, pose.turn));
    p.scale = mix(pose.scale, uintBitsToFloat(p.written_scale), notEqual(p.written_scale, uvec3(0u)));
}

// Call after code has written `p.rotation`.
void keep_rotation(inout Particle p, Pose pose) {
    vec4 base = quaternion_product(p.rotation, quaternion_conjugate(pose.turn));
    bool is_rotation = is_finite(vec3(dot(base, base))) && dot(base, base) > 1e-30;
    if (is_rotation) p.base_rotation = normalize(base) * (is_mirrored(p) ? 2.0 : 1.0);
}

// Call after code has written these axes of `p.scale`. A zero is kept as minus zero, whose word is not 0.
void keep_scale(inout Particle p, bvec3 written) {
    uvec3 words = floatBitsToUint(p.scale);
    REPEAT_3(axis, if (written[axis]) p.written_scale[axis] = words[axis] == 0u ? 0x80000000u : words[axis]);
}
