// A slab's buffers. A shader may first define ONLY_READS, or other access to the headers.
#ifdef ONLY_READS
#define SLOT_ACCESS readonly
#else
#define SLOT_ACCESS
#endif
#ifndef PAGE_ACCESS
#define PAGE_ACCESS readonly
#endif

uniform uvec3 work;

layout(std430, binding = BINDING_SLOTS) restrict SLOT_ACCESS buffer Slots { uvec4 slots[]; };
layout(std430, binding = BINDING_COLUMNS) restrict SLOT_ACCESS buffer Columns { uint columns[]; };
layout(std430, binding = BINDING_PAGES) restrict PAGE_ACCESS buffer Pages { Page pages[]; };

// For a kernel that covers a whole slab of one batch: the address of the first row, and the vec4s from each to the
// next. Both are 0 for a kernel that has a list of pages.
uniform uvec2 row_layout;

uint row_address(uint row) { return row_layout.x + row * row_layout.y; }

uint stamp(float birth, uint unmoved) { return floatBitsToUint(birth) & ~UNMOVED | unmoved; }
bool is_dead(uvec4 place) { return place.w == floatBitsToUint(DEAD); }
