// Turns one particle's passage into trigger records, by the list that runtime/effect/table/actions.lua writes.
// What includes this has defined `write_record` and `drop_excess_children`.
#include "simulate/children/following.glsl"

// For each channel, a count of records and a count of children. In the first pass they are the particle's own. In the
// second, they count all that come before its next record.
uvec2 fired[MAX_CHANNELS];

// The most dropped events that one record stands for, so that a particle's tally cannot overflow.
const uint MOST_EVENTS_COUNTED = 65536u;

bool is_writing() { return work.z != 0u; }

// Gives a record the place, the velocity and the time of one moment of the passage. It starts with those of the end.
void go_to_moment(inout TriggerRecord record, Passage s, uint moment) {
    if (moment == ON_BIRTH || moment == ON_UPDATE) {
        record.position = moment == ON_BIRTH ? s.position : s.updated_position;
        record.velocity = moment == ON_BIRTH ? s.velocity : s.updated_velocity;
        record.age = s.age;
        record.ago += s.dt;
    } else if (moment == ON_COLLIDE || (moment == ON_DEATH && s.ends_in_hit != 0u)) {
        record.position = s.hit_position;
        record.velocity = s.hit_velocity;
        record.normal = s.hit_normal;
        record.age -= s.hit_ago;
        record.ago += s.hit_ago;
    }
}

// A follower is moved after its parent only at the end of the step. Until then, it is taken to keep up its last pace.
vec3 followed_velocity(Particle p, uvec4 action) {
    vec3 velocity = vec3(0.0);
    if ((action.w & IS_OF_FOLLOWER) == 0u) return velocity;
    REPEAT_3(axis, velocity[axis] = uintBitsToFloat(COLUMN(FOLLOWED_VELOCITY + axis)));
    return velocity;
}

// A particle that has wrapped has not crossed its box.
vec3 path_of(Particle p, Passage s) { return p.position - s.wrap_shift - s.position; }

// In the world, in this step.
float distance_gone(Particle p, Row row, vec3 path, float dt) {
    return length(p.local ? basis_of(own_frame(row).axes) * path + carried_velocity(row, p.position) * dt : path);
}

// Fires a child at every whole number that an accumulator passes, as it goes evenly from under 1 to `to` over the step.
void spread_along_path(inout TriggerRecord record, vec3 path, float dt, float from, float to) {
    float stride = 1.0 / max(to - from, 1e-20);
    float along = min((1.0 - from) * stride, 1.0);
    record.position -= path * (1.0 - along);
    record.ago += dt * (1.0 - along);
    record.normal = path * min(stride, 1.0);
    record.value = dt * min(stride, 1.0);
    record.flags |= IS_ALONG_PATH;
}

// A count's fraction is the chance of one more.
float by_chance(float count, uint key, uint stream) { return floor(count) + float(random(key, stream) < fract(count)); }

// Differs in each step.
uint step_key(Particle p, Row row) {
    return hash(p.key + hash(row.head.seconds + hash(floatBitsToUint(row.head.fraction))));
}

void turn_to_world(inout TriggerRecord record, Row row, bool is_stride) {
    CoordinateFrame own = own_frame(row);
    mat3 basis = basis_of(own.axes);
    vec3 point = record.position + vec3(record.origin), carried = carried_velocity(row, point);
    record.position = basis * point + shift_of(own.axes) - carried * record.ago;
    record.origin = own.origin;
    record.velocity = basis * record.velocity + carried;
    record.normal = (is_stride ? basis : transpose(inverse_of(basis))) * record.normal;
    if (!is_stride && record.normal != vec3(0.0)) record.normal = normalize(record.normal);
    if (is_stride) record.normal += carried * record.value;
}

// `action` and `operands` are the action's two texels: its moment, kind, channel and gifts, and then the streams of its
// chance and of its count, and the columns of two notes. For children, the last is the address of a list of what they
// are told of their parent. This completes its record, and gives its count.
float count_of(inout TriggerRecord record, Particle p, Row row, Passage s, uvec4 action, uvec4 operands,
               ActionValues values) {
    vec3 followed = followed_velocity(p, action);
    record.position += followed * (row.head.dt - record.ago);
    record.velocity += followed;

    uint key = (action.x & (ON_BIRTH | ON_DEATH)) != 0u ? p.key : step_key(p, row);
    if (random(key, operands.x) >= values.chance) return 0.0;
    if (action.y == ACTION_EMIT) return by_chance(values.count, key, operands.y);
    if (action.y == ACTION_EVENT) {
        record.flags = uint(values.event);
        return 1.0;
    }

    float note = uintBitsToFloat(COLUMN(operands.z));
    if (action.y == ACTION_REQUESTED) return by_chance(note, key, operands.y);
    if (action.y == ACTION_TRAIL) {
        vec3 path = path_of(p, s) + followed * s.dt;
        float to = note + max(values.count * s.dt + values.rate_per_meter * distance_gone(p, row, path, s.dt), 0.0);
        // A child that is due at the very end of a life is born, whichever way its sum was rounded.
        float count = floor(to + 1e-3);
        if (is_writing()) SET_COLUMN(operands.z, floatBitsToUint(to - count));
        spread_along_path(record, path, s.dt, note, to);
        return count;
    }

    // The last that can be sent stands for those past the limit too, so that they are counted as dropped.
    record.flags = uint(uintBitsToFloat(COLUMN(operands.w)));
    record.value = uintBitsToFloat(COLUMN(operands.w + 1u));
    return action.y == ACTION_LAST_SENT ? note - values.count : min(note - values.count, 1.0);
}

void write_attributes(Particle p, Row row, uint list, uint index, uint first_child) {
    vec4 values[ATTRIBUTES_IN_RECORD];
    for (uint word = 0u; word < 4u * ATTRIBUTES_IN_RECORD; word++) {
        uvec4 place = table_words(row, list + word / 4u);
        values[word / 4u][word % 4u] = word % 4u < place.y ? uintBitsToFloat(COLUMN(place.x + word % 4u)) : 0.0;
    }
    write_record(index, TriggerRecord(values[0].xyz, values[0].w, values[1].xyz, 0u, values[2].xyz, values[2].w,
                                      values[3], ivec3(0), 0u, values[1].w, 0.0, 0.0, first_child, 0u, 0u, 0.0, 0.0));
}

// Adds what a record's children are told of their parent, before that record is written.
void tell_of_parent(inout TriggerRecord record, Particle p, Row row, uint channel, uint list) {
    uvec4 head = table_words(row, list);
    record.source = head.y;
    for (uint left = head.x; left > 0u; left--, fired[channel].x++) {
        if (is_writing() && fired[channel].x < record_room(channel))
            write_attributes(p, row, list + 1u + (left - 1u) * ATTRIBUTES_IN_RECORD,
                             first_record(channel) + fired[channel].x, record.first);
    }
}

void fire_actions(Particle p, Row row, Passage s, ivec3 origin, uint source) {
    p.age = s.end_age;
    pick_looks(p, appearance_of(p, row));
    uint room = MAX_CHILDREN_PER_STEP;
    for (uint i = 0u; i < emitter.action_count; i++) {
        uint address = emitter.actions + i * ACTION_TEXELS;
        uvec4 action = table_words(row, address);
        if ((s.moments & action.x) == 0u) continue;
        ActionValues values = read_action_values(p, row, address + 2u, 0.0);
        TriggerRecord record = TriggerRecord(p.position, s.ago, p.velocity, p.id, vec3(0.0), 0.0, p.color, origin,
                                             source, p.size, p.age, p.birth_values[BIRTH_VALUE_LIFETIME], 0u, 0u,
                                             action.w, values.velocity_share, values.size_share);
        go_to_moment(record, s, action.x);
        uvec4 operands = table_words(row, address + 1u);
        float count = count_of(record, p, row, s, action, operands, values);
        if (!(count >= 1.0) || !is_finite(record.position)) continue;

        uint channel = action.z;
        record.first = fired[channel].y;
        uint asked = uint(min(count, 2e9));
        record.count = min(asked, channel == EVENT_CHANNEL ? MOST_EVENTS_COUNTED : room);
        if (channel != EVENT_CHANNEL) {
            room -= record.count;
            if (asked > record.count && !is_writing()) drop_excess_children(asked - record.count);
            if (record.count == 0u) continue;
            tell_of_parent(record, p, row, channel, operands.w);
        }
        if (is_writing() && fired[channel].x < record_room(channel)) {
            if (p.local) turn_to_world(record, row, action.y == ACTION_TRAIL);
            write_record(first_record(channel) + fired[channel].x, record);
        }
        fired[channel] += uvec2(1u, record.count);
    }
}
