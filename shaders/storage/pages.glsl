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

uint stamp(float birth, uint unmoved) { return floatBitsToUint(birth) & ~UNMOVED | unmoved; }
bool is_dead(uvec4 place) { return place.w == floatBitsToUint(DEAD); }
