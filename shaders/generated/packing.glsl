// `./dev generate` writes this file, with tools/generate/storage_glsl.lua.
// clang-format off
void put(uint first, Page value) {
    put(first + 0u, uvec4(value.row, value.filled, value.epoch, value.flags));
    put(first + 1u, uvec4(uvec3(value.origin), value.index));
    put(first + 2u, uvec4(floatBitsToUint(value.birth_values[0]), floatBitsToUint(value.birth_values[1])));
    put(first + 3u, uvec4(floatBitsToUint(value.birth_values[2]), floatBitsToUint(value.birth_values[3])));
}

void put(uint first, Passage value) {
    put(first + 0u, uvec4(floatBitsToUint(value.position), floatBitsToUint(value.age)));
    put(first + 1u, uvec4(floatBitsToUint(value.velocity), floatBitsToUint(value.dt)));
    put(first + 2u, uvec4(floatBitsToUint(value.updated_position), floatBitsToUint(value.ago)));
    put(first + 3u, uvec4(floatBitsToUint(value.updated_velocity), value.moments));
    put(first + 4u, uvec4(floatBitsToUint(value.hit_position), floatBitsToUint(value.hit_ago)));
    put(first + 5u, uvec4(floatBitsToUint(value.hit_normal), floatBitsToUint(value.end_age)));
    put(first + 6u, uvec4(floatBitsToUint(value.hit_velocity), value.ends_in_hit));
    put(first + 7u, uvec4(floatBitsToUint(value.wrap_shift), value.is_marked));
}

void put(uint first, TriggerRecord value) {
    put(first + 0u, uvec4(floatBitsToUint(value.position), floatBitsToUint(value.ago)));
    put(first + 1u, uvec4(floatBitsToUint(value.velocity), value.id));
    put(first + 2u, uvec4(floatBitsToUint(value.normal), floatBitsToUint(value.value)));
    put(first + 3u, uvec4(floatBitsToUint(value.color)));
    put(first + 4u, uvec4(uvec3(value.origin), value.source));
    put(first + 5u, uvec4(floatBitsToUint(value.size), floatBitsToUint(value.age), floatBitsToUint(value.lifetime), value.first));
    put(first + 6u, uvec4(value.count, value.flags, floatBitsToUint(value.velocity_share), floatBitsToUint(value.size_share)));
}

void put(uint first, ChildJob value) {
    put(first + 0u, uvec4(value.page.row, value.page.filled, value.page.epoch, value.page.flags));
    put(first + 1u, uvec4(uvec3(value.page.origin), value.page.index));
    put(first + 2u, uvec4(floatBitsToUint(value.page.birth_values[0]), floatBitsToUint(value.page.birth_values[1])));
    put(first + 3u, uvec4(floatBitsToUint(value.page.birth_values[2]), floatBitsToUint(value.page.birth_values[3])));
    put(first + 4u, uvec4(value.first_position, value.end_position, value.channel, value.counters));
    put(first + 5u, uvec4(value.unused[0], value.unused[1], value.unused[2], value.first_slot));
    put(first + 6u, uvec4(value.most, value.capacity, value.closes, value.id));
    put(first + 7u, uvec4(value.cursor, value.count, value.first_record, value.end_record));
}

void put(uint first, GpuEvent value) {
    put(first + 0u, uvec4(floatBitsToUint(value.position), floatBitsToUint(value.value)));
    put(first + 1u, uvec4(floatBitsToUint(value.velocity), value.id));
    put(first + 2u, uvec4(floatBitsToUint(value.normal), value.name));
    put(first + 3u, uvec4(uvec3(value.origin), value.source));
}

void put(uint first, EventListHead value) {
    put(first + 0u, uvec4(value.filled[0], value.filled[1], value.dropped, value.unused[0]));
    put(first + 1u, uvec4(value.unused[1], value.unused[2], value.unused[3], value.unused[4]));
    put(first + 2u, uvec4(value.unused[5], value.unused[6], value.unused[7], value.unused[8]));
    put(first + 3u, uvec4(value.unused[9], value.unused[10], value.unused[11], value.unused[12]));
}

void put(uint first, FollowedParent value) {
    put(first + 0u, uvec4(uvec3(value.origin), value.emitter_hash));
    put(first + 1u, uvec4(floatBitsToUint(value.position), value.id));
    put(first + 2u, uvec4(value.instance, value.unused[0], value.unused[1], value.unused[2]));
}

void put(uint first, ControlPoint value) {
    put(first + 0u, uvec4(floatBitsToUint(value.position), value.ribbon_strip));
    put(first + 1u, uvec4(floatBitsToUint(value.axis), floatBitsToUint(value.arc_length)));
    put(first + 2u, uvec4(floatBitsToUint(value.color)));
    put(first + 3u, uvec4(floatBitsToUint(value.frames), floatBitsToUint(value.size)));
    put(first + 4u, uvec4(floatBitsToUint(value.intensity), floatBitsToUint(value.min_pixels), floatBitsToUint(value.depth_fade), floatBitsToUint(value.near_fade)));
    put(first + 5u, uvec4(floatBitsToUint(value.fade), floatBitsToUint(value.light_wrap), floatBitsToUint(value.life_left), value.row));
    put(first + 6u, uvec4(value.id, value.older, value.newer, value.oldest));
    put(first + 7u, uvec4(floatBitsToUint(value.reached), value.strip_length, value.unused_z, value.unused_w));
}

void put(uint first, ParticleLight value) {
    put(first + 0u, uvec4(uvec3(value.origin), value.brightness));
    put(first + 1u, uvec4(floatBitsToUint(value.position), value.seniority));
    put(first + 2u, uvec4(floatBitsToUint(value.color), floatBitsToUint(value.range)));
}
