// Sprites that stand upright, lie on the ground or have axes of their own. The rasterizer clips them.
#include "library/attitude.glsl"

bool shape_oriented(Particle p, Row row, Placement placement, Look look, inout Sprite s) {
    vec3 up = vec3(0.0, 1.0, 0.0), to_eye = towards_eye(s.position), right = cross(up, to_eye);
    // From straight above, an upright one is edge on whichever way it faces.
    right = dot(right, right) > 1e-12 * dot(to_eye, to_eye) ? normalize(right) : vec3(1.0, 0.0, 0.0);
    if (is_styled(emitter.style, ALIGN_GROUND)) {
        right = normalize(placement.to_eye[0].xyz);
        up = -normalize(placement.to_eye[2].xyz);
    }
    if (is_styled(emitter.style, ALIGN_FIXED)) {
        mat3 axes = unspun_axes(p, placement);
        right = axes[0];
        up = axes[1];
    }
    vec2 size = look.scale.xy * (look.size * row.head.scale);
    vec2 turn = has(TURNS) ? on_circle(fract(angle_of(p) / TAU)) : vec2(1.0, 0.0);
    s.across = (right * turn.x + up * turn.y) * size.x;
    s.along = (up * turn.x - right * turn.y) * size.y;
    s.position -= s.across * look.pivot.x + s.along * look.pivot.y;
    return size.x > 0.0 && size.y > 0.0;
}
