// Works out how `look` has moved a particle through a step, so that its trail can follow.

// A trail is recorded once for all cameras, so its `look` sees one that stays at the world's origin. What the real
// camera adds then moves the trail whole.
struct StillView {
    ivec3 eye_origin;
    vec3 eye_fraction;
};
const StillView view = StillView(ivec3(0), vec3(0.0));

#include <look_function>

// What `look` adds to a flight: to its chord, and to how far it strays from that halfway.
struct Detour {
    vec3 chord;
    vec3 bulge;
};

#ifdef HAS_LOOK
// How far `look` moves a particle. Not finite if it kills it, or fails.
vec3 offset_by_look(Particle p, Row row, ivec3 origin) {
    vec3 position = p.position;
    pick_looks(p, appearance_of(p, row));
    run_look(p, row, vec3(origin));
    return p.killed ? vec3(uintBitsToFloat(0x7f800000u)) : p.position - position;
}

// The particle has flown along `chord` in `dt` seconds, from the velocity `before`, and strayed by `bulge` halfway.
// `look` is run for the start, the middle and the end of that. Only the age, the position and the velocity can be
// turned back, so what it gave at the end of the last step counts for the chord.
Detour detour_of(Particle p, Row row, ivec3 origin, float dt, vec3 chord, vec3 bulge, vec3 before) {
    vec3 start = vec3(0.0), middle = start, end = start;
    for (uint i = 0u; i < 3u; i++) {
        float back = 1.0 - 0.5 * float(i);
        Particle earlier = p;
        age_by(earlier, -min(back * dt, p.age));
        earlier.position += (i == 1u ? bulge : vec3(0.0)) - chord * back;
        earlier.velocity = mix(p.velocity, before, back);
        start = middle;
        middle = end;
        end = offset_by_look(earlier, row, origin);
    }
    if (!is_finite(end)) return Detour(vec3(0.0), vec3(0.0));
    vec4 last = read_trail_sample(p, TRAIL_LOOK_OFFSET);
    if (last.w == 0.0) last.xyz = is_finite(start) ? start : end;
    write_trail_sample(p, TRAIL_LOOK_OFFSET, vec4(end, 1.0));
    vec3 strayed = middle - 0.5 * (start + end);
    return Detour(end - last.xyz, is_finite(strayed) ? strayed : vec3(0.0));
}
#endif
