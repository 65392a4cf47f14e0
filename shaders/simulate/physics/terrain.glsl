// The surface of a height map. Points are in metres, from its corner of least X and Z.

// In cells, how deep a path must run under the ground to be cut short. Less is a slide round a hollow.
const float TERRAIN_DIP = 0.002;

// A ball that is more cells wide than this meets a coarser grid. A safe step ends after this many samples of it.
const float MOST_BALL_CELLS = 8.0;
const int MOST_BALL_LOOKS = 8;

struct Terrain {
    int start;    // in the asset buffer
    ivec2 values; // along X and Z
    vec2 cells;
    vec2 cell; // its widths
    float height;
};

// The ground within one cell. At an offset `o` from a point, it is `rise + dot(slope, o) + twist * o.x * o.y` above it.
struct Patch {
    float rise;
    vec2 slope;
    float twist;
};

float terrain_value(Terrain t, vec2 corner) {
    ivec2 at = clamp(ivec2(corner), ivec2(0), t.values - 1);
    return asset_buffer_number(t.start, at.x + at.y * t.values.x) * t.height;
}

// The patch between two corners of the grid.
Patch patch_of(Terrain t, vec2 low, vec2 high, vec3 point) {
    float first = terrain_value(t, low), last = terrain_value(t, high);
    vec2 sides = vec2(terrain_value(t, vec2(high.x, low.y)), terrain_value(t, vec2(low.x, high.y))) - first;
    vec2 widths = (high - low) * t.cell, slope = sides / widths, o = point.xz - low * t.cell;
    float twist = (last - first - sides.x - sides.y) / widths.x / widths.y;
    return Patch(first - point.y + dot(slope, o) + twist * o.x * o.y, slope + twist * o.yx, twist);
}

// The share of a path at which it first goes `depth` under the ground, or 1 if it does not within `safe_step`. It takes
// each cell in turn, where its height above the ground is a parabola. `bend` is the part of its rise that is not
// straight.
float terrain_clearance(Terrain t, vec3 from, vec3 travel, float bend, float safe_step, float depth) {
    vec2 at = from.xz / t.cell, cell = floor(at), way = sign(travel.xz);
    vec2 each = t.cell / max(abs(travel.xz), 1e-15 * t.cell);
    vec2 next = each * mix(cell + 1.0 - at, at - cell, lessThan(way, vec2(0.0)));
    float entry = 0.0;
    bool was_outside = false;
    for (int look = 0; look < MOST_LOOKS; look++) {
        float exit = min(next.x, next.y);
        bool is_outside = cell != clamp(cell, vec2(0.0), t.cells - 1.0);
        Patch ground = patch_of(t, cell, cell + 1.0, from + travel * entry);
        float gap = depth - ground.rise - bend * entry * (1.0 - entry);
        float opening = travel.y + bend * (2.0 * entry - 1.0) - dot(ground.slope, travel.xz);
        float crossing = entry + first_crossing(gap, opening, bend - ground.twist * travel.x * travel.z);
        if (!is_outside && gap > 0.0 && crossing <= exit) return min(crossing, 1.0);
        if (!is_outside && gap <= 0.0 && was_outside && entry > 0.0) return entry;
        if (exit > safe_step) return 1.0;
        vec2 crossed = vec2(equal(next, vec2(exit)));
        next += each * crossed;
        cell += way * crossed;
        entry = exit;
        was_outside = is_outside;
    }
    return entry;
}

// The way from a point to the nearest part of a patch that lies between two offsets from it.
vec3 nearest_on(Patch ground, vec2 low, vec2 high) {
    vec2 o = clamp(ground.slope * (-ground.rise / (1.0 + dot(ground.slope, ground.slope))), low, high);
    // The patch is straight along each axis, so the best offset along one follows from that along the other.
    REPEAT_3(i, const uint own = i % 2u; const uint other = 1u - own;
             float slope = ground.slope[own] + ground.twist * o[other];
             float rise = ground.rise + ground.slope[other] * o[other];
             o[own] = clamp(-rise * slope / (1.0 + slope * slope), low[own], high[own]));
    return vec3(o.x, ground.rise + dot(ground.slope, o) + ground.twist * o.x * o.y, o.y);
}

// The way from a ball's centre to the nearest ground in the cells that it covers.
vec3 nearest_ground(Terrain t, vec3 center, float radius) {
    vec2 stride = ceil(max(2.0 * radius / (MOST_BALL_CELLS * t.cell), 1.0));
    vec2 first = floor(clamp((center.xz - radius) / t.cell, vec2(0.0), t.cells - 1.0) / stride);
    ivec2 count = ivec2(floor(clamp((center.xz + radius) / t.cell, vec2(0.0), t.cells - 1.0) / stride) - first) + 1;
    vec3 nearest = vec3(1e18);
    for (ivec2 i = ivec2(0); i.y < count.y; i = i.x + 1 < count.x ? ivec2(i.x + 1, i.y) : ivec2(0, i.y + 1)) {
        vec2 low = (first + vec2(i)) * stride, high = min(low + stride, t.cells);
        vec3 way = nearest_on(patch_of(t, low, high, center), low * t.cell - center.xz, high * t.cell - center.xz);
        if (dot(way, way) < dot(nearest, nearest)) nearest = way;
    }
    return nearest;
}

// The share of a path that takes a ball's side just into the ground, or 1 if it stays out within `safe_step`. `nearest`
// is the way to the ground from the start.
float ball_clearance(Terrain t, vec3 from, vec3 travel, float radius, float safe_step, float dip, out vec3 nearest) {
    float each = max(0.5 * radius, 0.25 * min(t.cell.x, t.cell.y)) / max(length(travel), 1e-15), share = 0.0;
    for (int look = 0; look < MOST_BALL_LOOKS; look++) {
        vec3 way = nearest_ground(t, from + travel * share, radius);
        if (look == 0) nearest = way;
        if (length(way) < min(length(nearest), radius) - dip) break;
        share += each;
        if (share > safe_step) return 1.0;
    }
    return share;
}

// Its top, or the wall under its edge if the point is farther beyond that.
Surface terrain_surface(inout Sweep s, Probe probe, uint place, vec3 size) {
    vec2 widths = max(size.xz, 1e-15), values = field_size(place).xy, cells = max(values - 1.0, 1.0);
    Terrain t = Terrain(asset_buffer_start(place), ivec2(values), cells, widths / cells, size.y);
    vec3 point = probe.point + 0.5 * vec3(widths.x, 0.0, widths.y);
    vec3 height = height_at(place, probe.point.xz / widths + 0.5) * size.y;
    vec3 normal = normalize(vec3(-height.y / widths.x, 1.0, -height.z / widths.y));
    float above = point.y - height.x, separation = above * normal.y;

    vec2 beyond = abs(probe.point.xz) - 0.5 * widths;
    float aside = max(beyond.x, beyond.y), cell = min(t.cell.x, t.cell.y), path = length(probe.travel);
    vec3 wall = beyond.x > beyond.y ? vec3(sign(probe.point.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(probe.point.z));
    float safe_distance = max(max(separation, aside), cell);
    bool is_beside = aside > separation;
    if (aside < path + probe.radius) {
        float safe_step = safe_step_of(s, safe_distance, path), dip = TERRAIN_DIP * cell;
        // This sweeps the ball's lowest point, from where that is if it starts a little under the ground.
        float depth = dip - (is_beside ? probe.radius : min(above, probe.radius));
        s.safe_step = min(s.safe_step, terrain_clearance(t, point, probe.travel, probe.bend.y, safe_step, depth));
        if (probe.radius > 0.0 && above > 0.0) {
            vec3 nearest;
            s.safe_step =
                min(s.safe_step, ball_clearance(t, point, probe.travel, probe.radius, safe_step, dip, nearest));
            // The plane of one cell shows neither a slope that rises beside it, nor its own end.
            float away = length(nearest);
            if (away > SKIN && (away < separation || separation < 2.0 * probe.radius))
                return Surface(-nearest / away, away, safe_distance);
        }
    }
    return Surface(is_beside ? wall : normal, max(aside, separation), safe_distance);
}
