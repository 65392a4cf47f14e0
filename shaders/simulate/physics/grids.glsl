// The surfaces of the colliders that are read from the asset buffer. A safe step may cross many of their cells, so each
// collider also samples along the step, and shortens it at anything that the nearest plane does not show.
#ifndef HAS_GRIDS
#define HAS_GRIDS
#include "library/asset_buffer.glsl"
#include "simulate/physics/primitives.glsl"

// A safe step ends after this many samples.
const int MOST_LOOKS = 64;

// In cells, how deep a path must run under terrain, or into a mesh, to be cut short. Less is a slide round a hollow.
const float TERRAIN_DIP = 0.25, MESH_DIP = 0.05;

// The share of a path that takes it just into the first cell that it would leave underground, or 1 if there is none
// within `safe_step`. It looks where it crosses the lines of the grid, which is where ridges are. The path is in u, v
// and height, as is `dip`.
float terrain_clearance(uint place, vec3 from, vec3 travel, float safe_step, float dip) {
    vec2 cells = max(field_size(place).xy - 1.0, 1.0);
    vec2 each = 1.0 / max(abs(travel.xz) * cells, 1e-15), within = fract(from.xz * cells);
    vec2 next = each * mix(1.0 - within, max(within, 1e-6), lessThan(travel.xz, vec2(0.0)));
    float entry = 0.0;
    for (int look = 0; look < MOST_LOOKS; look++) {
        float exit = min(next.x, next.y);
        if (exit > safe_step) return 1.0;
        vec3 at = from + travel * exit;
        if (all(lessThan(abs(at.xz - 0.5), vec2(0.500001))) && at.y < height_at(place, at.xz).x - dip)
            return mix(entry, exit, look == 0 ? 0.99 : 0.01);
        entry = exit;
        next += each * vec2(equal(next, vec2(exit)));
    }
    return entry;
}

// Its top, or the wall under its edge if the point is farther beyond that.
Surface terrain_surface(inout Sweep s, Probe probe, uint place, vec3 size) {
    vec3 point = probe.point, widths = max(size, 1e-15), at = point / widths + vec3(0.5, 0.0, 0.5);
    vec2 cells = widths.xz / max(field_size(place).xy - 1.0, 1.0);
    vec3 height = height_at(place, at.xz) * size.y;
    vec3 normal = normalize(vec3(-height.y / widths.x, 1.0, -height.z / widths.z));
    float separation = (point.y - height.x) * normal.y;

    vec2 beyond = abs(point.xz) - 0.5 * widths.xz;
    float aside = max(beyond.x, beyond.y), cell = min(cells.x, cells.y), path = length(probe.travel);
    vec3 wall = beyond.x > beyond.y ? vec3(sign(point.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(point.z));
    float safe_distance = max(max(separation, aside), cell);
    if (aside < path) {
        float safe_step = safe_step_of(s, safe_distance, path), dip = TERRAIN_DIP * cell / widths.y;
        s.safe_step = min(s.safe_step, terrain_clearance(place, at, probe.travel / widths, safe_step, dip));
    }
    return Surface(aside > separation ? wall : normal, max(aside, separation), safe_distance);
}

// The share of a path that takes it at most half a cell into a mesh, whose thinnest wall is over a cell thick; or 1 if
// it stays out within `safe_step`. `side` is -1 for a particle that is kept inside.
float mesh_clearance(uint place, vec3 from, vec3 travel, float safe_step, float separation, float cell, float side) {
    float share = 0.0, least = min(separation, 0.0) - MESH_DIP * cell, path = max(length(travel), 1e-15);
    for (int look = 0; look < MOST_LOOKS && separation >= least; look++) {
        share += max(separation, 0.5 * cell) / path;
        if (share > safe_step) return 1.0;
        separation = distance_at(place, from + travel * share).w * side;
    }
    return share;
}

Surface mesh_surface(inout Sweep s, Probe probe, uint place, vec4 rotation, float scale, bool inside) {
    vec3 point = unturned_by(rotation, probe.point) / max(scale, 1e-15);
    vec3 travel = unturned_by(rotation, probe.travel) / max(scale, 1e-15);
    float side = inside ? -1.0 : 1.0;
    vec4 found = distance_at(place, point) * side;
    float cell = (asset_buffer_header(place, 2).x - asset_buffer_header(place, 1).x) / (field_size(place).x - 1.0);
    float safe_distance = max(found.w, cell), safe_step = safe_step_of(s, safe_distance, length(travel));
    s.safe_step = min(s.safe_step, mesh_clearance(place, point, travel, safe_step, found.w, cell, side));
    return Surface(turned_by(rotation, found.xyz), found.w * scale, safe_distance * scale);
}
#endif
