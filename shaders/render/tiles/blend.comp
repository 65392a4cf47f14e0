// Blends one run of quads over the surface, in order, as the rasterizer would. A group takes a tile, with a thread for
// each pixel. It finds the chunks that touch the tile, and then the quads of each. work: the run's command, where the
// order starts, and whether the surface holds only values up to 1.
#include "render/tiles/boxes.glsl"
#include "render/tiles/sampling.glsl"

layout(binding = UNIT_SURFACE) uniform sampler2D surface;
layout(binding = 0) uniform restrict writeonly image2D surface_image;
layout(binding = UNIT_DEPTH) uniform sampler2D scene_depth;

const uint MASK_WORDS = GROUP_THREADS / 32u;

// A bit for each thread whose chunk, or whose quad, touches the tile.
shared uint chunk_masks[MASK_WORDS], quad_masks[MASK_WORDS];
shared uvec2 found_boxes[GROUP_THREADS];
shared uint found_addresses[GROUP_THREADS];

uint first_masked_chunk = ~0u;
uvec2 corner, pixel; // the tile's first, and this thread's
float scene;         // the depth there
vec4 stored;
bool has_changed = false;

bool touches(uvec2 words, uvec2 low, uint side) {
    uvec4 box = unpack_box(words);
    return all(lessThan(box.xy, low + side)) && all(greaterThan(box.zw, low));
}

void blend_quad(uint address) {
    bool is_strip = is_styled(staged[address].w, IS_STRIP);
    for (uint triangle = 0u; triangle < (is_strip ? 2u : 1u); triangle++) {
        vec4 clip;
        vec2 center = vec2(pixel) + 0.5;
        if (is_strip ? !sample_triangle(address + triangle * VERTEX_VECTORS, center, clip)
                     : !sample_sprite(staged_sprite(address), center, clip))
            continue;
        if (!is_in_depth_range(clip) || (view.depth_test != 0u && is_farther(depth_of(clip.z / clip.w), scene)))
            continue;
        vec4 color = shade_pixel(ivec2(pixel));
#ifdef MATERIALS
        if (view.takes_shifts != 0u) {
            if (color.xy != vec2(0.0)) stored = vec4(stored.rgb + color.rgb, max(stored.a, color.a));
            has_changed = true;
            continue;
        }
#endif
        if (work.z != 0u) color = min(color, 1.0);
        stored = color + stored * (1.0 - color.a);
        if (work.z != 0u) stored = min(stored, 1.0);
        has_changed = true;
    }
}

// These two find the next that touches the tile. NVIDIA's compiler takes several times as long over `blend_quad` for
// each further loop around it, so the search is kept apart.
uint next_quad(uint from) {
    for (; from < GROUP_THREADS; from = (from | 31u) + 1u) {
        uint bits = quad_masks[from / 32u] >> from % 32u;
        if (bits != 0u) return from + uint(findLSB(bits));
    }
    return from;
}

uint next_chunk(uint from, uint end) {
    uint thread = gl_LocalInvocationID.x;
    for (; from * GROUP_THREADS < end; from = (from | 31u) + 1u) {
        uint first = from / GROUP_THREADS * GROUP_THREADS;
        if (first != first_masked_chunk) {
            first_masked_chunk = first;
            barrier();
            if (thread < MASK_WORDS) chunk_masks[thread] = 0u;
            barrier();
            if ((first + thread) * GROUP_THREADS < end &&
                touches(boxes[chunk_box_index(first + thread)], corner, TILE_SIDE))
                atomicOr(chunk_masks[thread / 32u], 1u << thread % 32u);
            barrier();
        }
        uint bits = chunk_masks[from % GROUP_THREADS / 32u] >> from % 32u;
        if (bits != 0u) return from + uint(findLSB(bits));
    }
    return from;
}

void blend_chunk(uint chunk, uint start, uint end) {
    uint thread = gl_LocalInvocationID.x, quad = chunk * GROUP_THREADS + thread;
    barrier();
    if (thread < MASK_WORDS) quad_masks[thread] = 0u;
    barrier();
    uvec2 box = quad >= start && quad < end ? boxes[box_index(quad)] : uvec2(0u);
    if (touches(box, corner, TILE_SIDE)) {
        found_boxes[thread] = box;
        found_addresses[thread] = order[work.y + quad];
        atomicOr(quad_masks[thread / 32u], 1u << thread % 32u);
    }
    barrier();
    for (uint found = next_quad(0u); found < GROUP_THREADS; found = next_quad(found + 1u)) {
        if (touches(found_boxes[found], pixel, 1u)) blend_quad(found_addresses[found]);
    }
}

void main() {
    uint thread = gl_LocalInvocationID.x, start = order[work.x + RUN_START], end = order[work.x + RUN_END];
    if (start == end) return;
    // Each 32 threads take a block of 8 by 4 pixels, which a small quad is more likely to miss than a long row.
    corner = gl_WorkGroupID.xy * TILE_SIDE;
    pixel = corner + uvec2(thread % 8u + thread / 32u % 2u * 8u, thread / 8u % 4u + thread / 64u * 4u);
    ivec2 inside = min(ivec2(pixel), ivec2(view.size) - 1);
    stored = texelFetch(surface, inside, 0);
    scene = view.depth_test != 0u ? texelFetch(scene_depth, inside, 0).r : 0.0;

    for (uint chunk = next_chunk(start / GROUP_THREADS, end); chunk * GROUP_THREADS < end;
         chunk = next_chunk(chunk + 1u, end))
        blend_chunk(chunk, start, end);
    if (has_changed) imageStore(surface_image, ivec2(pixel), stored);
}
