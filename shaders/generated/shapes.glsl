// `./dev generate` writes this file, with tools/generate/shared_glsl.lua.
// clang-format off
#include "library/shapes.glsl"
#include "library/alias_table.glsl"

void on_shape(inout Particle p, Row row, vec4 values[RECORD_VECTORS], vec3 u, out vec3 position, out vec3 outward) {
    position = outward = vec3(0.0);
    switch (int(values[6].w)) {
    case 1: { // sphere
        if (has(PLANE_XY)) {
        position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, values[0].z)), (values[0].y != 0.0) ? 1.0 : 0.0, 1.0) * values[0].x);
        } else {
        vec3 way = on_sphere(vec2(u.x, within_arc(u.y, values[0].z)));
        position = way * values[0].x * ((values[0].y != 0.0) ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0));
        }
        outward = position;
        break;
    }
    case 2: { // hemisphere
        if (has(PLANE_XY)) {
        position = lay_flat(in_ring(vec2(u.x, u.y * min(values[0].z / TAU, 0.5)), (values[0].y != 0.0) ? 1.0 : 0.0, 1.0) * values[0].x);
        } else {
        position = on_sphere(vec2(0.5 * u.x, within_arc(u.y, values[0].z)));
        position *= values[0].x * ((values[0].y != 0.0) ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0));
        }
        outward = position;
        break;
    }
    case 3: { // point
        position = vec3(0.0);
        outward = position;
        break;
    }
    case 4: { // line
        position = mix(values[0].xyz, values[1].xyz, u.x);
        outward = position;
        break;
    }
    case 5: { // box
        if (has(PLANE_XY)) {
        position = lay_flat((u.xy - 0.5) * (values[0].xyz).xy);
        } else {
        position = (u - 0.5) * values[0].xyz;
        }
        outward = position;
        break;
    }
    case 6: { // plane
        vec3 size = values[0].xyz;
        position = lay_flat((u.xy - 0.5) * vec2(size.x, size.z > 0.0 ? size.z : size.y));
        outward = position;
        break;
    }
    case 7: { // disc
        position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, values[0].y)), 0.0, values[0].x));
        outward = position;
        break;
    }
    case 8: { // ring
        position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, values[0].z)), values[0].x, values[0].y));
        outward = position;
        break;
    }
    case 9: { // cone
        if (has(PLANE_XY)) {
        position = lay_flat(vec2((2.0 * u.x - 1.0) * values[0].x, values[0].y) * sqrt(u.y));
        } else {
        vec3 across = lay_flat(in_ring(vec2(u.x, within_arc(u.y, values[0].z)), 0.0, values[0].x));
        position = (across + vec3(0.0, values[0].y, 0.0)) * pow(1.0 - u.z, 1.0 / 3.0);
        }
        outward = position;
        break;
    }
    case 10: { // cylinder
        if (has(PLANE_XY)) {
        outward = vec3(u.y < 0.5 ? -1.0 : 1.0, 0.0, 0.0);
        position = outward * values[0].x * ((values[0].z != 0.0) ? 1.0 : u.x) + vec3(0.0, (u.z - 0.5) * values[0].y, 0.0);
        } else {
        outward = lay_flat(on_circle(within_arc(u.y, values[0].w)));
        position = outward * values[0].x * ((values[0].z != 0.0) ? 1.0 : sqrt(u.x)) + vec3(0.0, (u.z - 0.5) * values[0].y, 0.0);
        }
        break;
    }
    case 11: { // torus
        if (has(PLANE_XY)) {
        float inner = max(0.0, values[0].x - 0.5 * values[0].y);
        position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, values[0].z)), inner, values[0].x + 0.5 * values[0].y));
        } else {
        float radius = values[0].x;
        vec2 section = in_ring(u.xy, 0.0, 0.5 * values[0].y);
        float outward = abs(section.x);
        bool outside = random(p.key, STREAM_SHAPE + 3u) * 2.0 * radius < radius + outward;
        vec2 way = on_circle(within_arc(u.z, values[0].z));
        position = lay_flat(way * (radius + (outside ? outward : -outward))) + vec3(0.0, section.y, 0.0);
        }
        outward = position;
        break;
    }
    case 12: { // mesh
        if (has(PLANE_XY)) {
        on_mesh(uint(uint(values[0].x)), p, row, u, position, outward);
        position = lay_flat(position.xy * values[0].z);
        birth_velocity = lay_flat(birth_velocity.xy * values[0].z);
        } else {
        on_mesh(uint(uint(values[0].x)), p, row, u, position, outward);
        position *= values[0].z;
        birth_velocity *= values[0].z;
        }
        break;
    }
    case 13: { // image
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
