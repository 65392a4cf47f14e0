// Works out a round's sprites. One that does not show has no size.
#include "render/sprites/sprite.glsl"
#define STAGED_TYPE Sprite
#include "render/prepass_kernel.glsl"

void main() {
    uint number = gl_GlobalInvocationID.x, slot = number % PAGE_SLOTS, count = pages_in_round();
    if (number == 0u) write_command(PAGE_SLOTS * 6u, count);
    if (number / PAGE_SLOTS >= count) return;
    Source source;
    Sprite s;
    bool shows = find_listed(stage_round.first + number / PAGE_SLOTS, slot, source) && slot < source.page.filled;
    if (shows) {
        Row row = rows[source.page.row];
        shows = load_sprite(source, slot, row, place_page(source.page, row), s);
    }
    if (shows) {
        staged[number] = s;
    } else {
        staged[number].paint.size = vec2(0.0);
    }
}
