// Gives width to a line of points. It works in the world, so the rasterizer clips it.
#include "render/strips/strip_vertex.glsl"
#include "render/materials/colors.glsl"

// Its places are from the eye, in world axes.
struct Joint {
    vec3 position;
    vec3 newer, older; // its neighbours, or itself at an end
    vec3 axis;         // the ground's normal, or the way that its width lies, if either is fixed
    float spacing;     // the length of a typical segment
    float arc_length;
    float along;       // from 0 at the head to 1 at the tail
    bool is_older_end; // of a segment that has corners of its own
};

vec3 unit_or_zero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// In metres.
float pixel_at(vec3 point) { return max((view.to_clip * vec4(point, 1.0)).w, 0.0) / view.pixels_per_unit.y; }

// Square to a segment. It shrinks to nothing as the segment seems to, where its direction would be only rounding.
vec3 beside(vec3 segment, vec3 facing, float least) {
    vec3 side = cross(facing, segment);
    if (!is_styled(emitter.style, ALIGN_GROUND)) side -= view.forward * dot(side, view.forward);
    return side / max(length(side), least);
}

// Keeps both segments at their width, up to a turn of 120 degrees. A sharper one narrows, and makes no spike.
vec3 mitre(Joint joint, vec3 facing, float width) {
    float least = min(0.01 * width, 0.05 * joint.spacing) + 1e-6 * length(joint.position) + 1e-20;
    vec3 a = beside(joint.newer - joint.position, facing, least),
         b = beside(joint.position - joint.older, facing, least);
    return (a + b) / max(dot(a + b, dot(a, a) > dot(b, b) ? a : b), 0.5);
}

// A width in pixels means nothing behind the eye, so a joint there is brought up to the near plane, along a segment
// that crosses it.
vec3 before_eye(Joint joint) {
    bool takes_older = !joint.is_older_end && past_near_plane(view.to_clip * vec4(joint.older, 1.0)) > 0.0;
    vec3 other = takes_older ? joint.older : joint.newer;
    float own = past_near_plane(view.to_clip * vec4(joint.position, 1.0));
    float others = past_near_plane(view.to_clip * vec4(other, 1.0));
    return own < 0.0 && others > 0.0 ? mix(joint.position, other, own / (own - others)) : joint.position;
}

// A strip's two corners at a joint. `level` is as in RowHead.
void strip_vertices(Joint joint, Look look, Particle p, Row row, uint style, float level, out StripVertex corners[2]) {
    Strip strip = read_strip(p, row, emitter.strip, joint.along);
    if (has(HAS_TRAIL_WIDTH)) look.size = strip.width;
    look.size *= strip.width_factor;
    look.color = look.color * strip.color * strip.color_factor;
    shrink_cutout(look, dot(joint.position, view.forward));

    StripVertex vertex;
    float width = max(look.size * row.head.scale, 0.0), kept_area = 1.0;
    bool has_axis = has(HAS_RIBBON_AXIS) || is_styled(style, ALIGN_VERTICAL);
    if (!has_axis && !is_styled(style, ALIGN_GROUND)) {
        // One too thin to meet pixel centres evenly is drawn wider and fainter, as a sprite is.
        float least_pixels = shape_of(style) == SPRITE_SOFT ? 2.0 : 1.0;
        if (has(SIZE_IN_PIXELS)) joint.position = before_eye(joint);
        float pixel = pixel_at(joint.position);
        float unit = has(SIZE_IN_PIXELS) ? pixel * view.resolution : 1.0;
        float per_pixel = has(SIZE_IN_PIXELS) ? 1.0 / view.resolution : pixel;
        if (width > 0.0) width = max(width, look.min_pixels * view.resolution * per_pixel);
        float drawn = max(width, least_pixels * per_pixel);
        kept_area = width / max(drawn, 1e-30);
        width = drawn * unit;
        joint.axis = towards_eye(joint.position);
    }
    vec3 side = vertex.normal = unit_or_zero(joint.axis);
    if (has_axis) {
        vertex.normal = cross(joint.newer - joint.older, side);
    } else {
        side = mitre(joint, vertex.normal, width);
    }

    float u = has(TILES) ? -joint.arc_length / max(strip.tile, 1e-6) : joint.along;
    vertex.color = color_to_stage(look, kept_area);
    vertex.frames = vec4(look.frames, level);
    vertex.fades = fades_of(look);
    vertex.light_wrap = look.light_wrap;
    vertex.style = style;
    vertex.material_address = 0u;
    vertex.uv.x = shape_of(style) == SPRITE_TEXTURE ? u - 0.5 : 0.0;
#ifdef MATERIALS
    if (has_material()) {
        vertex.uv.x = u - 0.5;
        vertex.fades = vec2(look.fade, joint.is_older_end);
    }
#endif
    corners[0] = corners[1] = vertex;
    REPEAT_2(i, corners[i].position = joint.position - side * (width * (float(i) - 0.5)));
    REPEAT_2(i, corners[i].uv.y = has_axis ? 0.5 - float(i) : float(i) - 0.5);
}

void stage_vertex(uint address, StripVertex vertex, uint material_address) {
    stage(address, uvec4(floatBitsToUint(vertex.position), vertex.style));
    stage(address + 1u, floatBitsToUint(vertex.color));
    stage(address + 2u, floatBitsToUint(vertex.frames));
    stage(address + 3u, floatBitsToUint(vec4(vertex.uv, vertex.fades)));
    uvec4 last = floatBitsToUint(vec4(vertex.normal, vertex.light_wrap));
#ifdef MATERIALS
    if (has_material()) last.w = material_address;
#endif
    stage(address + 4u, last);
}
