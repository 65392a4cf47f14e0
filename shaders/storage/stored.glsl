// Gives a draw the particles of an emitter that stores them.
#define ONLY_READS
#include "storage/storage.glsl"

struct Source {
    Page page;
    uint index;
    uint row; // its address, in a kernel that covers a whole slab
};

Source open_page(uint index) { return Source(READ(pages, index), index, row_address(READ(pages, index).row)); }

// False if it is dead.
bool read_particle(Source source, uint slot, Row row, out Particle p) {
    uvec4 place = place_at(source.index, slot);
    p = load_particle(source.index, slot, place, source.page, row);
    return !is_dead(place);
}
