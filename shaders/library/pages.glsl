// A slab's buffers. A shader may first define other access to them.
#ifndef SLOT_ACCESS
#define SLOT_ACCESS
#endif
#ifndef PAGE_ACCESS
#define PAGE_ACCESS readonly
#endif

uniform uvec3 work;

layout(std430, binding = BINDING_SLOTS) restrict SLOT_ACCESS buffer Slots { uvec4 slots[]; };
layout(std430, binding = BINDING_COLUMNS) restrict SLOT_ACCESS buffer Columns { uint columns[]; };
layout(std430, binding = BINDING_PAGES) restrict PAGE_ACCESS buffer Pages { Page pages[]; };

// Where a slot's `position, birth time` and its `velocity, id` are.
uint place_index(uint page, uint slot) { return page * 2u * PAGE_SLOTS + slot; }
uint motion_index(uint page, uint slot) { return place_index(page, slot) + PAGE_SLOTS; }
uint column_index(uint page, uint slot, uint column, uint count) { return (page * count + column) * PAGE_SLOTS + slot; }

bool is_dead(uvec4 place) { return place.w == floatBitsToUint(DEAD); }
