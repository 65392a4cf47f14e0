// What generated code may use of children and events. These are variables, and not in the Particle, because they last
// only while one particle is being worked on.

// In the coordinates of its child.
struct Parent {
    vec3 position;
    vec3 velocity;
    vec3 normal;
    vec4 color;
    float size;
    float age;
    float lifetime;
    uint id;
    float given_size; // in place of the child's own, unless it is negative
};

Parent parent;

// One of the attributes that `init` reads of it, or zero if it has none. Each kernel that gives birth defines this.
vec4 parent_attribute(uint number);

// For the births of a child emitter's own rate, bursts and `emit`.
Parent no_parent(vec3 position) { return Parent(position, vec3(0.0), vec3(0.0), vec4(1.0), 0.0, 0.0, 0.0, 0u, -1.0); }

#ifdef REQUEST_CHANNELS
// What p:emit and p:send have requested in one call of `init` or `update`: children by channel, and events as a name
// and a value.
float requested[REQUEST_CHANNELS];
vec2 sent[MOST_SENT];
uint sent_count;

void forget_requests() {
    for (uint channel = 0u; channel < REQUEST_CHANNELS; channel++) requested[channel] = 0.0;
    for (uint event = 0u; event < MOST_SENT; event++) sent[event] = vec2(0.0);
    sent_count = 0u;
}

void request_trigger(uint channel, float count) {
    if (count > 0.0) requested[channel] += count;
}

void send(float name, float value) {
    if (sent_count < MOST_SENT) sent[sent_count] = vec2(name, value);
    sent_count++;
}
#endif

// The velocity, in world axes, that the emitter's own motion in this step gives a point of its frame.
vec3 carried_velocity(Row row, vec3 point) {
    CoordinateFrame now = own_frame(row), before = row_frame(row, emitter.own_frame_before);
    vec3 way = (basis_of(now.axes) - basis_of(before.axes)) * point + shift_of(now.axes) - shift_of(before.axes);
    return (way + vec3(now.origin - before.origin)) / max(row.head.dt, 1e-12);
}
