// Gives a draw the particles of an emitter that stores them.
#define SLOT_ACCESS readonly
#include "storage/storage.glsl"

struct Source {
    Page page;
    uint index;
};

Source open_page(uint index) { return Source(pages[index], index); }

// False if it is dead.
bool read_particle(Source source, uint slot, Row row, out Particle p) {
    uvec4 place = slots[position_index(source.index, slot)];
    p = load_particle(source.index, slot, place, slots[motion_index(source.index, slot)], source.page, row);
    return !is_dead(place);
}
