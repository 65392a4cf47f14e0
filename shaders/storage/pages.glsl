// A slab's buffers. A shader may first define ONLY_READS, or other access to the headers.
#ifdef ONLY_READS
#define SLOT_ACCESS readonly
#else
#define SLOT_ACCESS READS_AND_WRITES
#endif
#ifndef PAGE_ACCESS
#define PAGE_ACCESS readonly
#endif

uniform uvec3 work;

STORAGE(BINDING_SLOTS, SLOT_ACCESS, uvec4, slots);
STORAGE(BINDING_COLUMNS, SLOT_ACCESS, uint, columns);
STORAGE(BINDING_PAGES, PAGE_ACCESS, Page, pages);

// For a kernel that covers a whole slab of one batch: the address of the first row, and the vec4s from each to the
// next. Both are 0 for a kernel that has a list of pages.
uniform uvec2 row_layout;

uint row_address(uint row) { return row_layout.x + row * row_layout.y; }

uint stamp(float birth, uint unmoved) { return floatBitsToUint(birth) & ~UNMOVED | unmoved; }
bool is_dead(uvec4 place) { return place.w == floatBitsToUint(DEAD); }

// A particle's place, as it is stored once a merge has taken it to a page with another origin and epoch.
uvec4 merged_place(uvec4 place, Page source, ivec3 origin, uint epoch) {
    vec4 moved = uintBitsToFloat(place) + vec4(vec3(source.origin - origin), float(int(source.epoch - epoch)));
    return uvec4(floatBitsToUint(moved.xyz), stamp(moved.w, place.w & UNMOVED));
}
