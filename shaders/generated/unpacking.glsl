// `./dev generate` writes this file, with tools/generate/storage_glsl.lua.
// clang-format off
void unpack(usampler2D storage, uvec2 range, uint index, out Page value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 4u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 4u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 4u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 4u + 3u);
    value.row = v0.x;
    value.filled = v0.y;
    value.epoch = v0.z;
    value.flags = v0.w;
    value.origin = ivec3(v1.xyz);
    value.index = v1.w;
    value.birth_values[0] = uintBitsToFloat(v2.xy);
    value.birth_values[1] = uintBitsToFloat(v2.zw);
    value.birth_values[2] = uintBitsToFloat(v3.xy);
    value.birth_values[3] = uintBitsToFloat(v3.zw);
}

void unpack(usampler2D storage, uvec2 range, uint index, out PageJob value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 1u + 0u);
    value.page = v0.x;
    value.row = v0.y;
    value.position = v0.z;
    value.detail = v0.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out BirthJob value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 2u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 2u + 1u);
    value.slots = v0.x;
    value.path = v0.y;
    value.id = v0.z;
    value.row = v0.w;
    value.birth = uintBitsToFloat(v1.x);
    value.interval = uintBitsToFloat(v1.y);
    value.age = uintBitsToFloat(v1.z);
    value.room = v1.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out StatelessRun value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 7u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 7u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 7u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 7u + 3u);
    uvec4 v4 = WORDS_AT(storage, range.x + index * 7u + 4u);
    uvec4 v5 = WORDS_AT(storage, range.x + index * 7u + 5u);
    uvec4 v6 = WORDS_AT(storage, range.x + index * 7u + 6u);
    value.frame.axes[0] = uintBitsToFloat(v0.xyzw);
    value.frame.axes[1] = uintBitsToFloat(v1.xyzw);
    value.frame.axes[2] = uintBitsToFloat(v2.xyzw);
    value.frame.origin = ivec3(v3.xyz);
    value.frame.upright = v3.w;
    value.extra_velocity = uintBitsToFloat(v4.xyz);
    value.row = v4.w;
    value.page = v5.x;
    value.count = v5.y;
    value.id = v5.z;
    value.interval = uintBitsToFloat(v5.w);
    value.seconds = v6.x;
    value.fraction = uintBitsToFloat(v6.y);
    value.unused[0] = v6.z;
    value.unused[1] = v6.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out MergeJob value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 4u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 4u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 4u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 4u + 3u);
    value.count = v0.x;
    value.epoch = v0.y;
    value.filled = v0.z;
    value.unused = v0.w;
    value.pages[0] = v1.x;
    value.pages[1] = v1.y;
    value.pages[2] = v1.z;
    value.pages[3] = v1.w;
    value.pages[4] = v2.x;
    value.pages[5] = v2.y;
    value.pages[6] = v2.z;
    value.pages[7] = v2.w;
    value.pages[8] = v3.x;
    value.pages[9] = v3.y;
    value.pages[10] = v3.z;
    value.pages[11] = v3.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out Passage value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 8u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 8u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 8u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 8u + 3u);
    uvec4 v4 = WORDS_AT(storage, range.x + index * 8u + 4u);
    uvec4 v5 = WORDS_AT(storage, range.x + index * 8u + 5u);
    uvec4 v6 = WORDS_AT(storage, range.x + index * 8u + 6u);
    uvec4 v7 = WORDS_AT(storage, range.x + index * 8u + 7u);
    value.position = uintBitsToFloat(v0.xyz);
    value.age = uintBitsToFloat(v0.w);
    value.velocity = uintBitsToFloat(v1.xyz);
    value.dt = uintBitsToFloat(v1.w);
    value.updated_position = uintBitsToFloat(v2.xyz);
    value.ago = uintBitsToFloat(v2.w);
    value.updated_velocity = uintBitsToFloat(v3.xyz);
    value.moments = v3.w;
    value.hit_position = uintBitsToFloat(v4.xyz);
    value.hit_ago = uintBitsToFloat(v4.w);
    value.hit_normal = uintBitsToFloat(v5.xyz);
    value.end_age = uintBitsToFloat(v5.w);
    value.hit_velocity = uintBitsToFloat(v6.xyz);
    value.ends_in_hit = v6.w;
    value.wrap_shift = uintBitsToFloat(v7.xyz);
    value.is_marked = v7.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out TriggerRecord value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 7u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 7u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 7u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 7u + 3u);
    uvec4 v4 = WORDS_AT(storage, range.x + index * 7u + 4u);
    uvec4 v5 = WORDS_AT(storage, range.x + index * 7u + 5u);
    uvec4 v6 = WORDS_AT(storage, range.x + index * 7u + 6u);
    value.position = uintBitsToFloat(v0.xyz);
    value.ago = uintBitsToFloat(v0.w);
    value.velocity = uintBitsToFloat(v1.xyz);
    value.id = v1.w;
    value.normal = uintBitsToFloat(v2.xyz);
    value.value = uintBitsToFloat(v2.w);
    value.color = uintBitsToFloat(v3.xyzw);
    value.origin = ivec3(v4.xyz);
    value.source = v4.w;
    value.size = uintBitsToFloat(v5.x);
    value.age = uintBitsToFloat(v5.y);
    value.lifetime = uintBitsToFloat(v5.z);
    value.first = v5.w;
    value.count = v6.x;
    value.flags = v6.y;
    value.velocity_share = uintBitsToFloat(v6.z);
    value.size_share = uintBitsToFloat(v6.w);
}

void unpack(usampler2D storage, uvec2 range, uint index, out ChildJob value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 8u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 8u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 8u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 8u + 3u);
    uvec4 v4 = WORDS_AT(storage, range.x + index * 8u + 4u);
    uvec4 v5 = WORDS_AT(storage, range.x + index * 8u + 5u);
    uvec4 v6 = WORDS_AT(storage, range.x + index * 8u + 6u);
    uvec4 v7 = WORDS_AT(storage, range.x + index * 8u + 7u);
    value.page.row = v0.x;
    value.page.filled = v0.y;
    value.page.epoch = v0.z;
    value.page.flags = v0.w;
    value.page.origin = ivec3(v1.xyz);
    value.page.index = v1.w;
    value.page.birth_values[0] = uintBitsToFloat(v2.xy);
    value.page.birth_values[1] = uintBitsToFloat(v2.zw);
    value.page.birth_values[2] = uintBitsToFloat(v3.xy);
    value.page.birth_values[3] = uintBitsToFloat(v3.zw);
    value.first_position = v4.x;
    value.end_position = v4.y;
    value.channel = v4.z;
    value.counters = v4.w;
    value.unused[0] = v5.x;
    value.unused[1] = v5.y;
    value.unused[2] = v5.z;
    value.first_slot = v5.w;
    value.most = v6.x;
    value.capacity = v6.y;
    value.closes = v6.z;
    value.id = v6.w;
    value.cursor = v7.x;
    value.count = v7.y;
    value.first_record = v7.z;
    value.end_record = v7.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out ReserveRun value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 2u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 2u + 1u);
    value.first = v0.x;
    value.page = v0.y;
    value.row = v0.z;
    value.child_job = v0.w;
    value.number = v1.x;
    value.unused[0] = v1.y;
    value.unused[1] = v1.z;
    value.unused[2] = v1.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out GpuEvent value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 4u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 4u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 4u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 4u + 3u);
    value.position = uintBitsToFloat(v0.xyz);
    value.value = uintBitsToFloat(v0.w);
    value.velocity = uintBitsToFloat(v1.xyz);
    value.id = v1.w;
    value.normal = uintBitsToFloat(v2.xyz);
    value.name = v2.w;
    value.origin = ivec3(v3.xyz);
    value.source = v3.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out EventListHead value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 4u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 4u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 4u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 4u + 3u);
    value.filled[0] = v0.x;
    value.filled[1] = v0.y;
    value.dropped = v0.z;
    value.unused[0] = v0.w;
    value.unused[1] = v1.x;
    value.unused[2] = v1.y;
    value.unused[3] = v1.z;
    value.unused[4] = v1.w;
    value.unused[5] = v2.x;
    value.unused[6] = v2.y;
    value.unused[7] = v2.z;
    value.unused[8] = v2.w;
    value.unused[9] = v3.x;
    value.unused[10] = v3.y;
    value.unused[11] = v3.z;
    value.unused[12] = v3.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out FollowedParent value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 3u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 3u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 3u + 2u);
    value.origin = ivec3(v0.xyz);
    value.emitter_hash = v0.w;
    value.position = uintBitsToFloat(v1.xyz);
    value.id = v1.w;
    value.instance = v2.x;
    value.unused[0] = v2.y;
    value.unused[1] = v2.z;
    value.unused[2] = v2.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out RibbonSpan value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 2u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 2u + 1u);
    value.count = v0.x;
    value.is_head = v0.y;
    value.ribbon_strip = v0.z;
    value.arc_length = uintBitsToFloat(v0.w);
    value.position = v1.x;
    value.detail = v1.y;
    value.materials = v1.z;
    value.unused = v1.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out ControlPoint value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 8u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 8u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 8u + 2u);
    uvec4 v3 = WORDS_AT(storage, range.x + index * 8u + 3u);
    uvec4 v4 = WORDS_AT(storage, range.x + index * 8u + 4u);
    uvec4 v5 = WORDS_AT(storage, range.x + index * 8u + 5u);
    uvec4 v6 = WORDS_AT(storage, range.x + index * 8u + 6u);
    uvec4 v7 = WORDS_AT(storage, range.x + index * 8u + 7u);
    value.position = uintBitsToFloat(v0.xyz);
    value.ribbon_strip = v0.w;
    value.axis = uintBitsToFloat(v1.xyz);
    value.arc_length = uintBitsToFloat(v1.w);
    value.color = uintBitsToFloat(v2.xyzw);
    value.frames = uintBitsToFloat(v3.xyz);
    value.size = uintBitsToFloat(v3.w);
    value.intensity = uintBitsToFloat(v4.x);
    value.min_pixels = uintBitsToFloat(v4.y);
    value.depth_fade = uintBitsToFloat(v4.z);
    value.near_fade = uintBitsToFloat(v4.w);
    value.fade = uintBitsToFloat(v5.x);
    value.light_wrap = uintBitsToFloat(v5.y);
    value.life_left = uintBitsToFloat(v5.z);
    value.row = v5.w;
    value.id = v6.x;
    value.older = v6.y;
    value.newer = v6.z;
    value.oldest = v6.w;
    value.reached = uintBitsToFloat(v7.x);
    value.strip_length = v7.y;
    value.unused_z = v7.z;
    value.unused_w = v7.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out PlacedPage value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 2u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 2u + 1u);
    value.slots = v0.x;
    value.quads = v0.y;
    value.start = v0.z;
    value.first_pair = v0.w;
    value.group_first = v1.x;
    value.group_end = v1.y;
    value.unused[0] = v1.z;
    value.unused[1] = v1.w;
}

void unpack(usampler2D storage, uvec2 range, uint index, out ParticleLight value) {
    uvec4 v0 = WORDS_AT(storage, range.x + index * 3u + 0u);
    uvec4 v1 = WORDS_AT(storage, range.x + index * 3u + 1u);
    uvec4 v2 = WORDS_AT(storage, range.x + index * 3u + 2u);
    value.origin = ivec3(v0.xyz);
    value.brightness = v0.w;
    value.position = uintBitsToFloat(v1.xyz);
    value.seniority = v1.w;
    value.color = uintBitsToFloat(v2.xyz);
    value.range = uintBitsToFloat(v2.w);
}
