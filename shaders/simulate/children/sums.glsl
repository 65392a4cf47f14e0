// Where each channel's records go. `sum_before(position, channel)` is how many records and children a channel gets from
// the pages before a position in the order.
layout(std140, binding = UNIFORM_TRIGGER_BUFFER) uniform TriggerBufferBlock { TriggerBuffer trigger_buffer; };

#include "backend/sums.glsl"

uint first_record(uint channel) { return uint(trigger_buffer.regions[channel].x); }
uint record_room(uint channel) { return uint(trigger_buffer.regions[channel].y); }

// A particle's tally for a channel is its records, below its children.
const uint TALLY_BITS = 8u;
uint tally_of(uvec2 fired) { return fired.y << TALLY_BITS | fired.x; }
uvec2 fired_in(uint tally) { return uvec2(tally % (1u << TALLY_BITS), tally >> TALLY_BITS); }
