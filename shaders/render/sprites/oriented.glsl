// Sprites that stand upright or lie on the ground. The rasterizer clips them.

bool shape_sprite(Particle p, Row row, Placement placement, Look look, inout Sprite s) {
#ifdef ALIGN_GROUND
    mat3 basis = mat3(placement.to_eye);
    vec3 right = normalize(basis[0]), up = -normalize(basis[2]);
#else
    vec3 up = vec3(0.0, 1.0, 0.0), to_eye = towards_eye(s.position), right = cross(up, to_eye);
    // From straight above, it is edge on whichever way it faces.
    right = dot(right, right) > 1e-12 * dot(to_eye, to_eye) ? normalize(right) : vec3(1.0, 0.0, 0.0);
#endif
    vec2 size = vec2(1.0, look.aspect) * (look.size * row.head.scale);
#ifdef TURNS
    vec2 turn = on_circle(fract(angle_of(p) / TAU));
#else
    vec2 turn = vec2(1.0, 0.0);
#endif
    s.across = (right * turn.x + up * turn.y) * size.x;
    s.along = (up * turn.x - right * turn.y) * size.y;
    s.position -= s.across * look.pivot.x + s.along * look.pivot.y;
    s.material.color = premultiplied(look, 1.0, placement.fade);
    s.material.size = size;
    return size.x > 0.0 && size.y > 0.0 && is_finite(s.position + s.across + s.along);
}

mat2x3 axes_of(Sprite s) { return mat2x3(normalize(s.across), normalize(s.along)); }

// `uv` is as in `shade`.
vec4 corner_of(Sprite s, vec2 uv, out vec3 position) {
    position = s.position + s.across * uv.x + s.along * uv.y;
#ifdef ALIGN_GROUND
    return over_ground(position);
#else
    return view.to_clip * vec4(position, 1.0);
#endif
}
