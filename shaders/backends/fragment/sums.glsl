// The sums that passes/sum_triggers.frag has made, with a texel for each position and channel.
STORAGE(BINDING_SUMS, readonly, uvec4, sums);

uvec2 sum_before(uint position, uint channel) { return READ(sums, position * trigger_buffer.channels + channel).xy; }

// trigger.comp has counted them as dropped.
uint take_excess_children() { return 0u; }
