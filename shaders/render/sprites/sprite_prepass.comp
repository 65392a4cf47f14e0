// Computes a chunk's sprites. A sprite that does not show gets no size.
#include "render/sprites/sprite.glsl"
#define PREPASS_TYPE Sprite
#include "render/prepass_kernel.glsl"

void main() {
    uint number = gl_GlobalInvocationID.x, slot = number % PAGE_SLOTS, count = pages_in_chunk();
    if (number == 0u) write_command(PAGE_SLOTS * 6u, count);
    if (number / PAGE_SLOTS >= count) return;
    Source source;
    Sprite s;
    bool shows = find_listed(prepass_chunk.first + number / PAGE_SLOTS, slot, source) && slot < source.page.filled;
    if (shows) {
        Row row = rows[source.page.row];
        shows = load_sprite(source, slot, row, place_page(source.page, row), s);
    }
    if (shows) {
        prepass[number] = s;
    } else {
        prepass[number].material.size = vec2(0.0);
    }
}
