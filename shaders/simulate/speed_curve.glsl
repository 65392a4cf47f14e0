// `speed_over_life` multiplies the way that a particle travels, and leaves its velocity alone.

// The integrals of the curve over a move: times what drag leaves of a velocity, times the velocity that an acceleration
// has added, and by itself.
struct Travel {
    float by_velocity;
    float by_acceleration;
    float seconds;
};

// While drag is still changing the velocity, a piece lasts at most DRAG_PIECE of its time constants.
const float DRAG_PIECE = 1.5, DRAG_SETTLES = 12.0;

// The move is cut at the curve's keys, and each piece takes Gauss's rule with three points. That is exact for any ease
// under a constant acceleration, so one long step agrees with many short ones. `p.age` is that of the move's end.
Travel travel_of(Particle p, Row row, float drag, float dt) {
    uint cuts = table_words(row, emitter.speed_cuts).x, next = 0u, point = 0u;
    float age = p.age - dt, start = 0.0;
    vec3 sums = vec3(0.0);
    while (start < dt) {
        float end = dt;
        if (next < cuts) {
            float cut =
                table_floats(row, emitter.speed_cuts + 1u + next).x * p.birth_values[BIRTH_VALUE_LIFETIME] - age;
            if (!(cut > start)) {
                next++;
                continue;
            }
            end = min(end, cut);
        }
        if (drag > 0.0 && drag * start < DRAG_SETTLES) end = min(end, start + max(DRAG_PIECE / drag, 1e-9));

        float time = mix(start, end, 0.5 + 0.38729833 * (float(point) - 1.0));
        float weight = (end - start) * (point == 1u ? 8.0 : 5.0) / 18.0;
        p.age = age + time;
        Damping damping = damping_of(drag, time);
        sums += vec3(damping.decay, damping.first * time, 1.0) * (weight * body_of(p, row).speed_factor);
        point = (point + 1u) % 3u;
        if (point == 0u) start = end;
    }
    return Travel(sums.x, sums.y, sums.z);
}

// Among colliders, a particle flies with its velocity and acceleration times the curve's mean. This is never 0, so that
// the velocity can be taken back.
float mean_factor(Travel travel, float dt) {
    float mean = travel.seconds / max(dt, 1e-30);
    return abs(mean) > 1e-6 ? mean : 1e-6;
}

// A moving collider can push a particle that its curve has all but stopped. That must not store an enormous velocity.
vec3 stored_velocity(vec3 flown, float factor, float own_speed) {
    float speed = length(flown);
    return flown / factor * min(1.0, max(own_speed, 10.0 * speed) * abs(factor) / max(speed, 1e-30));
}
