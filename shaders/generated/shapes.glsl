// `./dev generate` writes this file, with tools/generate/shared_glsl.lua.
// clang-format off
#include "library/alias_table.glsl"

void on_shape(inout Particle p, vec4 values[RECORD_VECTORS], vec3 u, out vec3 position, out vec3 outward) {
    position = outward = vec3(0.0);
    switch (int(values[6].w)) {
    case 1: { // sphere
        if (has(PLANE_XY)) {
        position = lay_flat(in_ring(u.xy, (values[0].y != 0.0) ? 1.0 : 0.0, 1.0) * values[0].x);
        } else {
        position = on_sphere(u.xy) * values[0].x * ((values[0].y != 0.0) ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0));
        }
        outward = position;
        break;
    }
    case 2: { // point
        position = vec3(0.0);
        outward = position;
        break;
    }
    case 3: { // line
        position = mix(values[0].xyz, values[1].xyz, u.x);
        outward = position;
        break;
    }
    case 4: { // box
        if (has(PLANE_XY)) {
        position = lay_flat((u.xy - 0.5) * (values[0].xyz).xy);
        } else {
        position = (u - 0.5) * values[0].xyz;
        }
        outward = position;
        break;
    }
    case 5: { // plane
        vec3 size = values[0].xyz;
        position = lay_flat((u.xy - 0.5) * vec2(size.x, size.z > 0.0 ? size.z : size.y));
        outward = position;
        break;
    }
    case 6: { // disc
        position = lay_flat(in_ring(u.xy, 0.0, values[0].x));
        outward = position;
        break;
    }
    case 7: { // ring
        position = lay_flat(in_ring(u.xy, values[0].x, values[0].y));
        outward = position;
        break;
    }
    case 8: { // cone
        if (has(PLANE_XY)) {
        position = lay_flat(vec2((2.0 * u.x - 1.0) * values[0].x, values[0].y) * sqrt(u.y));
        } else {
        position = (lay_flat(in_ring(u.xy, 0.0, values[0].x)) + vec3(0.0, values[0].y, 0.0)) * pow(1.0 - u.z, 1.0 / 3.0);
        }
        outward = position;
        break;
    }
    case 9: { // torus
        if (has(PLANE_XY)) {
        position = lay_flat(in_ring(u.xy, max(0.0, values[0].x - 0.5 * values[0].y), values[0].x + 0.5 * values[0].y));
        } else {
        float radius = values[0].x;
        vec2 section = in_ring(u.xy, 0.0, 0.5 * values[0].y);
        float outward = abs(section.x);
        bool outside = random(p.key, STREAM_SHAPE + 3u) * 2.0 * radius < radius + outward;
        position = lay_flat(on_circle(u.z) * (radius + (outside ? outward : -outward))) + vec3(0.0, section.y, 0.0);
        }
        outward = position;
        break;
    }
    case 10: { // mesh
        if (has(PLANE_XY)) {
        on_mesh(uint(values[0].x), p.key, u, position, outward);
        position = lay_flat(position.xy * values[0].y);
        } else {
        on_mesh(uint(values[0].x), p.key, u, position, outward);
        position *= values[0].y;
        }
        break;
    }
    case 11: { // image
        if (has(PLANE_XY)) {
        vec4 color;
        vec2 point = on_image(uint(values[0].x), p.key, u, values[1].xyz, color);
        p.tint *= color;
        position = lay_flat(vec2(point.x, -point.y));
        } else {
        vec4 color;
        vec2 point = on_image(uint(values[0].x), p.key, u, values[1].xyz, color);
        p.tint *= color;
        position = lay_flat(point);
        }
        outward = position;
        break;
    }
    }
}
