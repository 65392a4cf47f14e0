// The surfaces of the colliders that are read from the asset buffer. A safe step may cross many of their cells, so each
// collider also samples along the step, and shortens it at anything that the nearest plane does not show.
#ifndef HAS_GRIDS
#define HAS_GRIDS
#include "library/asset_buffer.glsl"
#include "simulate/physics/primitives.glsl"

// A safe step ends after this many samples.
const int MOST_LOOKS = 64;

// In cells, how deep a path must run into a mesh to be cut short. Less is a slide round a hollow.
const float MESH_DIP = 0.05;

#include "simulate/physics/terrain.glsl"

// The share of a path that takes a ball at most half a cell into a mesh, whose thinnest wall is over a cell thick; or 1
// if it stays out within `safe_step`. `side` is -1 for a particle that is kept inside.
float mesh_clearance(uint place, vec3 from, vec3 travel, float radius, float safe_step, float separation, float cell,
                     float side) {
    float share = 0.0, least = min(separation, 0.0) - MESH_DIP * cell, path = max(length(travel), 1e-15);
    for (int look = 0; look < MOST_LOOKS && separation >= least; look++) {
        share += max(separation, 0.5 * cell) / path;
        if (share > safe_step) return 1.0;
        separation = distance_at(place, from + travel * share).w * side - radius;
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
    float radius = probe.radius / max(scale, 1e-15);
    s.safe_step =
        min(s.safe_step, mesh_clearance(place, point, travel, radius, safe_step, found.w - radius, cell, side));
    return Surface(turned_by(rotation, found.xyz), found.w * scale, safe_distance * scale);
}
#endif
