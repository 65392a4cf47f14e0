// Finds the point of the scene that a pixel of a decal lands on.

vec3 scene_point(ivec2 pixel) {
    return point_at(vec2(pixel) + 0.5, distance_at(texelFetch(faded_into, pixel, 0).r, vec2(pixel) + 0.5));
}

// What the next pixel adds to a point of the scene. Of its two neighbours, the nearer in depth is on the same surface.
vec3 scene_step(ivec2 pixel, float depth, vec3 position, ivec2 way) {
    ivec2 after = min(pixel + way, ivec2(view.size) - 1), before = max(pixel - way, 0);
    float rise = abs(texelFetch(faded_into, after, 0).r - depth),
          fall = abs(texelFetch(faded_into, before, 0).r - depth);
    bool takes_after = before == pixel || after != pixel && rise < fall;
    return (scene_point(takes_after ? after : before) - position) * (takes_after ? 1.0 : -1.0);
}

// Sets `surface_point`, and gives the share of the decal that shows there. It fades over the last tenth of its depth,
// and on surfaces so steep that it would smear.
float project_decal(uint address, ivec2 pixel) {
    float depth = view.has_depth_copy != 0u ? texelFetch(faded_into, pixel, 0).r : view.far_depth;
    if (depth == view.far_depth) return 0.0;
    mat3x4 rows = mat3x4(staged_floats(address), staged_floats(address + 1u), staged_floats(address + 2u));
    vec3 position = scene_point(pixel), in_box = vec4(position, 1.0) * rows;
    if (!all(lessThanEqual(abs(in_box), vec3(0.5)))) return 0.0;

    mat2x3 ways =
        mat2x3(scene_step(pixel, depth, position, ivec2(1, 0)), scene_step(pixel, depth, position, ivec2(0, 1)));
    vec3 normal = normalize(cross(ways[0], ways[1]));
    if (dot(normal, towards_eye(position)) < 0.0) normal = -normal;
    mat2 steps = transpose(mat2x3(rows[0].xyz, -rows[2].xyz)) * ways;
    surface_point =
        SurfacePoint(vec2(in_box.x, -in_box.z), steps, position, ways, dot(position, view.forward), normal, vec2(0.0));
    float facing = clamp((dot(normal, normalize(rows[1].xyz)) - 0.1) / 0.2, 0.0, 1.0);
    return facing * min((0.5 - abs(in_box.y)) * 20.0, 1.0);
}
