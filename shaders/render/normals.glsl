// The way that a particle's surface faces at a pixel. `steps` and `ways` are what the next pixel each way adds to its
// uv and to its position.

// A unit vector out of the side of a mesh or a strip that is seen.
vec3 seen_normal(mat2x3 ways) {
    vec3 normal = surface_normal * inversesqrt(max(dot(surface_normal, surface_normal), 1e-30));
    return dot(normal, cross(ways[0], ways[1]) * view.handedness) < 0.0 ? -normal : normal;
}

#if defined(LIGHTS_PIXELS) || defined(MATERIALS)
layout(binding = UNIT_NORMALS) uniform sampler2DArray bumps;

// In the axes of the picture: right, up and out. `at` is from its top left.
vec3 bump_at(vec2 at, mat2 steps) {
    vec3 bump = textureGrad(bumps, vec3(at, material_frames.x), steps[0], steps[1]).xyz;
    if (is_styled(style, CROSSFADES))
        bump = mix(bump, textureGrad(bumps, vec3(at, material_frames.y), steps[0], steps[1]).xyz, material_frames.z);
    return bump * 2.0 - 1.0;
}

vec3 bumped(vec3 normal, vec3 bump, mat2 steps, mat2x3 ways) {
    if (!is_styled(style, HAS_NORMAL_MAP)) return normal;
    // The ways along the surface in which u and v grow.
    mat2x3 axes = mat2x3(cross(ways[1], normal), cross(normal, ways[0])) * transpose(steps) * view.handedness;
    for (int i = 0; i < 2; i++) axes[i] *= inversesqrt(max(dot(axes[i], axes[i]), 1e-36));
    return mat3(axes[0], axes[1], normal) * bump;
}

// Of its sprite or its triangle, with no bump.
vec3 flat_normal(mat2x3 ways) {
#ifndef DRAWS_MESHES
    if (!is_styled(style, IS_STRIP)) {
        vec3 facing = cross(surface_normal, along_and_wrap.xyz);
        return dot(facing, towards_eye(surface_position)) < 0.0 ? -facing : facing;
    }
#endif
    return seen_normal(ways);
}

// It has no set length. With no normal map, `bump` is straight out.
vec3 shading_normal(vec3 bump, vec2 uv, mat2 steps, mat2x3 ways) {
#ifndef DRAWS_MESHES
    if (!is_styled(style, IS_STRIP)) {
        // A sprite that faces the screen stands for a ball.
        if (!is_styled(style, HAS_NORMAL_MAP | IS_ORIENTED))
            bump = vec3(2.0 * uv, sqrt(max(1.0 - 4.0 * dot(uv, uv), 0.0)));
        return mat3(surface_normal, along_and_wrap.xyz, flat_normal(ways)) * bump;
    }
#endif
    return bumped(seen_normal(ways), bump, steps, ways);
}
#endif
