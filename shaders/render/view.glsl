// The camera and surface of the draw in progress.
#ifndef HAS_VIEW
#define HAS_VIEW
layout(std140, binding = UNIFORM_VIEW) uniform ViewBlock { View view; };

// A vertex that is clipped away.
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

bool has_perspective() { return view.to_clip[3].w == 0.0; }

// From a point, which is relative to the eye, towards the eye. It has no set length.
vec3 towards_eye(vec3 point) { return has_perspective() ? -point : -view.forward; }

// What a depth buffer holds for a clip z over w, and the way back.
float depth_of(float z) { return z * (1.0 + 0.5 * view.least_z) - 0.5 * view.least_z; }
float z_of(float depth) { return depth * (1.0 - view.least_z) + view.least_z; }

bool is_reversed() { return view.far_depth == 0.0; }
bool is_farther(float depth, float other) { return is_reversed() ? depth < other : depth > other; }

// The way that the top of a sprite points on the screen, given the way that its right does.
vec2 up_from(vec2 right) { return vec2(-right.y, right.x) * (view.flip.x * view.flip.y); }

// What lies on the ground is brought a little nearer, so that it shows on ground that it lies exactly on.
vec4 to_clip_space(vec3 point, bool lies_on_ground) {
    vec4 nearer = vec4(0.0, 0.0, !lies_on_ground ? 0.0 : is_reversed() ? 1e-6 : -1e-6, 0.0);
    return view.to_clip * vec4(point * (lies_on_ground && has_perspective() ? 0.998 : 1.0), 1.0) + nearer;
}

// In pixels, from the bottom left.
vec2 on_screen(vec4 clip) { return (clip.xy / clip.w * 0.5 + 0.5) * view.size; }

// How far a point is past the near plane, in no set unit.
float past_near_plane(vec4 clip) { return is_reversed() ? clip.w - clip.z : clip.z - view.least_z * clip.w; }

// Whether a point is between the near plane and the far one.
bool is_in_depth_range(vec4 clip) { return view.least_z * clip.w <= clip.z && clip.z <= clip.w; }

// A bit for each side of the view that a point is beyond. A shape whose corners all share one cannot show.
uint sides_beyond(vec4 clip) {
    return uint(clip.x < -clip.w) | uint(clip.x > clip.w) << 1 | uint(clip.y < -clip.w) << 2 |
           uint(clip.y > clip.w) << 3;
}

bool is_before(vec4 plane, vec3 center, float radius) {
    return !(dot(plane, vec4(center, 1.0)) < -1.001 * radius * length(plane.xyz));
}

// False if a ball is wholly beyond one side of the view.
bool may_show(vec3 center, float radius) {
    mat4 lines = transpose(view.to_clip);
    return is_before(lines[3] + lines[0], center, radius) && is_before(lines[3] - lines[0], center, radius) &&
           is_before(lines[3] + lines[1], center, radius) && is_before(lines[3] - lines[1], center, radius);
}

// How far ahead of the eye a depth from 0 to 1 is, at a point in pixels.
float distance_at(float depth, vec2 point) {
    vec4 ahead = view.to_clip * vec4(view.forward, 0.0), eye = view.to_clip[3];
    float z = z_of(depth) - dot(view.depth_tilt, point / view.size * 2.0 - 1.0);
    return (eye.z - dot(view.depth_tilt, eye.xy) - z * eye.w) /
           (z * ahead.w - ahead.z + dot(view.depth_tilt, ahead.xy));
}

// The place that is this far ahead of the eye, at a point in pixels.
vec3 point_at(vec2 point, float distance) {
    vec4 eye = view.to_clip[3];
    float w = eye.w + distance * (view.to_clip * vec4(view.forward, 0.0)).w;
    return mat3(mat3x4(view.from_screen[0], view.from_screen[1], view.from_screen[2])) *
           vec3((point / view.size * 2.0 - 1.0) * w - eye.xy, distance);
}

// The ways in the world that the screen's X and Y go.
mat2x3 screen_axes() {
    mat2x3 lines = mat2x3(transpose(view.to_clip));
    lines -= outerProduct(view.forward, view.forward * lines);
    return mat2x3(normalize(lines[0]), normalize(lines[1]));
}
#endif
