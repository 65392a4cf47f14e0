// What a pixel of a haze adds to the surface of shifts. See distortion.glsl.

// What is this share of the distance in front of a haze still counts as behind it, such as the ground that it lies on.
const float HAZE_SLACK = 0.003, FARTHEST_HAZE = 65000.0;

// The way on the screen that it shifts the picture, no longer than 1. `bump` is as `bump_at` gives it.
vec2 shift_direction(vec3 bump) {
    if (!is_styled(style, HAS_NORMAL_MAP)) return surface_point.normal * screen_axes();
    mat2 steps = surface_point.steps;
    mat2 axes = mat2(steps[1].y, -steps[0].y, -steps[1].x, steps[0].x) * sign(determinant(steps));
    for (int i = 0; i < 2; i++) axes[i] *= inversesqrt(max(dot(axes[i], axes[i]), 1e-36));
    return axes * bump.xy;
}

// How far ahead of the eye the haze is at another point of the screen, if it goes on as it slopes here. This gives the
// nearest that it comes within the few pixels that distortion.glsl tests.
float haze_distance_at(vec2 point) {
    const float STEEPEST = 8.0, TESTED_PIXELS = 3.0;
    vec3 normal = flat_normal(surface_point.ways), there = point_at(point, surface_point.distance);
    vec3 ray = towards_eye(there), beside = there - surface_point.position;
    float facing = dot(ray, normal), pixel = distance(there, point_at(point + vec2(1.0, 0.0), surface_point.distance));
    vec3 slope = -normal * dot(ray, view.forward) / (abs(facing) > 1e-12 ? facing : 1e-12);
    slope -= view.forward * dot(slope, view.forward);
    slope *= min(1.0, STEEPEST / max(length(slope), 1e-12));
    return surface_point.distance + dot(slope, beside) - length(slope) * pixel * TESTED_PIXELS;
}

vec4 haze_at(ivec2 pixel, vec3 bump, float distortion) {
    vec2 shift = clamp(shift_direction(bump) * (distortion * view.size.y), -view.size, view.size);
    if (is_flagged(IGNORES_DEPTH) || view.has_depth_copy == 0u) return vec4(shift, 0.0, -FARTHEST_HAZE);
    if (depth_gap(pixel, surface_point.distance) < -HAZE_SLACK * abs(surface_point.distance)) return vec4(0.0);
    float distance = haze_distance_at(vec2(pixel) + 0.5 - shift);
    return vec4(shift, 0.0, clamp(distance - HAZE_SLACK * abs(distance), -FARTHEST_HAZE, FARTHEST_HAZE));
}
