// What the generated `fire_actions` is written in.
layout(std430, binding = BINDING_RECORDS) restrict writeonly buffer Records { TriggerRecord records[]; };

// For each channel, a count of records and a count of children. In the first pass they are the particle's own. In the
// second, they count all that come before its next record.
uvec2 fired[CHANNELS];

bool is_writing() { return work.z != 0u; }

// A particle's step.
struct Passage {
    ivec3 origin;
    uint row;
    bool is_first;
    bool ends_in_hit;
    vec3 position; // at its start
    vec3 velocity;
    float age;
    vec3 updated_position; // as `update` left them
    vec3 updated_velocity;
    vec3 path;
    float dt;  // of its life
    float ago; // from the end of that to the end of the step
};

TriggerRecord blank_record(Particle p, Passage s) {
    return TriggerRecord(p.position, s.ago, p.velocity, p.id, vec3(0.0), 0.0, p.color, s.origin, s.row, p.size, p.age,
                         p.birth_values[BIRTH_VALUE_LIFETIME], 0u, 0u, 0u, 0.0, 0.0);
}

TriggerRecord at_birth(Particle p, Passage s) {
    TriggerRecord record = blank_record(p, s);
    record.position = s.position;
    record.velocity = s.velocity;
    record.age = s.age;
    record.ago = s.ago + s.dt;
    return record;
}

TriggerRecord at_update(Particle p, Passage s) {
    TriggerRecord record = at_birth(p, s);
    record.position = s.updated_position;
    record.velocity = s.updated_velocity;
    return record;
}

TriggerRecord at_hit(Particle p, Passage s) {
    TriggerRecord record = blank_record(p, s);
    record.position = p.hit.position;
    record.velocity = p.hit.velocity;
    record.normal = p.hit.normal;
    record.age -= p.hit.ago;
    record.ago += p.hit.ago;
    return record;
}

TriggerRecord at_end(Particle p, Passage s) { return s.ends_in_hit ? at_hit(p, s) : blank_record(p, s); }

// In the world, in this step.
float distance_gone(Particle p, Row row, Passage s) {
#ifdef HAS_LOCAL
    if (p.local) return length(basis_of(row.frames[0].axes) * s.path + carried_velocity(row, p.position) * s.dt);
#endif
    return length(s.path);
}

// A child that is due at the very end of a life is born, whichever way its sum was rounded.
float trail_count(float accumulator) { return floor(accumulator + 1e-3); }

// Fires a child at every whole number that an accumulator passes, as it goes evenly from under 1 to `to` over the step.
TriggerRecord along_path(Particle p, Passage s, float from, float to) {
    TriggerRecord record = blank_record(p, s);
    float stride = 1.0 / max(to - from, 1e-20);
    float along = min((1.0 - from) * stride, 1.0);
    record.position -= s.path * (1.0 - along);
    record.ago += s.dt * (1.0 - along);
    record.normal = s.path * min(stride, 1.0);
    record.value = s.dt * min(stride, 1.0);
    record.flags = IS_ALONG_PATH;
    return record;
}

// A count's fraction is the chance of one more.
float by_chance(float count, uint key, uint stream) { return floor(count) + float(random(key, stream) < fract(count)); }

// Differs in each step.
uint step_key(Particle p, Row row) {
    return hash(p.key + hash(row.head.seconds + hash(floatBitsToUint(row.head.fraction))));
}

void fire(uint channel, TriggerRecord record, float count, Particle p, Row row) {
    if (!(count >= 1.0) || !is_finite(record.position)) return;
    record.first = fired[channel].y;
    record.count = uint(min(count, MAX_CHILDREN_PER_TRIGGER));
    if (is_writing() && fired[channel].x < record_room(channel)) {
#ifdef HAS_LOCAL
        if (p.local) {
            mat3 basis = basis_of(row.frames[0].axes);
            vec3 point = record.position + vec3(record.origin), carried = carried_velocity(row, point);
            record.position = basis * point + shift_of(row.frames[0].axes) - carried * record.ago;
            record.origin = row.frames[0].origin;
            record.velocity = basis * record.velocity + carried;
            bool is_stride = channel != EVENT_CHANNEL && (record.flags & IS_ALONG_PATH) != 0u;
            record.normal = (is_stride ? basis : transpose(inverse_of(basis))) * record.normal;
            if (!is_stride && record.normal != vec3(0.0)) record.normal = normalize(record.normal);
            if (is_stride) record.normal += carried * record.value;
        }
#endif
        records[first_record(channel) + fired[channel].x] = record;
    }
    fired[channel] += uvec2(1u, record.count);
}

TriggerRecord giving(TriggerRecord record, uint flags, float velocity_share, float size_share) {
    record.flags |= flags;
    record.velocity_share = velocity_share;
    record.size_share = size_share;
    return record;
}

TriggerRecord as_event(TriggerRecord record, float name, float value) {
    record.flags = uint(name);
    record.value = value;
    return record;
}

#include <triggers>
