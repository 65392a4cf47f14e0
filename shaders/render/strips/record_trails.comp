// Extends each trail to where the step and `look` have left its particle, and adds the samples that fell due on the
// way.
#define COVERS_SLABS
#include "storage/storage.glsl"
#include "storage/page_jobs.glsl"
#include "render/strips/trail_recording.glsl"
#include "render/strips/trail_look.glsl"

// As in runtime/scene/paged/wrapping.c: a particle comes along with an origin that moves farther than this.
const int LEAP = 4096;

// A tip this far from the origin of its trail's samples becomes that origin, which keeps the samples precise.
const float LEASH = 256.0;

// How far a flight strays from its chord, `u` of the way through. It is a parabola, or two lines if the velocity has
// turned sharply, as in a bounce.
vec3 bulge(vec3 chord, vec3 before, vec3 after, float dt, float u) {
    vec3 change = (before - after) * dt;
    float square = dot(change, change);
    if (square <= 0.1 * dt * dt * max(dot(before, before), dot(after, after)) + 1e-20)
        return change * (0.5 * u * (1.0 - u));
    float corner = clamp(dot(chord - after * dt, change) / square, 0.0, 1.0);
    return change * min(u * (1.0 - corner), corner * (1.0 - u));
}

void extend_trail(Particle p, Row row, ivec3 origin, float dt) {
    ivec3 shift = origin - ivec3(read_words(p, TRAIL_ORIGIN));
    vec3 chord = p.position - uintBitsToFloat(read_words(p, TRAIL_POSITION)) +
                 vec3(shift * ivec3(lessThanEqual(abs(shift), ivec3(LEAP))));
    vec3 before = uintBitsToFloat(read_words(p, TRAIL_VELOCITY));
    Body body = read_body(p, row, emitter.body, 0.0);
    vec3 box = body.wrap_size;
    if (has(WRAPS)) chord -= box * round((chord - 0.5 * (before + p.velocity) * dt) / max(box, 1e-6));
    Detour detour = Detour(vec3(0.0), vec3(0.0));
#ifdef HAS_LOOK
    detour = detour_of(p, row, origin, dt, chord, bulge(chord, before, p.velocity, dt, 0.5), before);
#endif
    vec4 tip = read_trail_sample(p, TRAIL_TIP), flight = vec4(chord + detour.chord, length(chord + detour.chord));
    if (length(tip.xyz) > LEASH) {
        for (uint column = TRAIL_RING; column < TRAIL_RING + 4u * TRAIL_SAMPLES; column += 4u)
            write_trail_sample(p, column, read_trail_sample(p, column) - vec4(tip.xyz, 0.0));
        tip.xyz = vec3(0.0);
    }

    float intervals = dt * float(TRAIL_SAMPLES - 1u) / max(body.trail_seconds, 1e-9);
    float reached = uintBitsToFloat(COLUMN(TRAIL_PHASE)) + intervals, phase = fract(reached);
    uint due = min(uint(min(reached, float(TRAIL_SAMPLES))), TRAIL_SAMPLES);
    uint newest = (COLUMN(TRAIL_NEWEST) + due) % TRAIL_SAMPLES;
    for (uint back = 0u; back < due; back++) {
        float u = clamp(1.0 - (phase + float(back)) / intervals, 0.0, 1.0);
        vec3 strayed = bulge(chord, before, p.velocity, dt, u) + detour.bulge * (4.0 * u * (1.0 - u));
        write_trail_sample(p, trail_sample_column(newest, back), tip + flight * u + vec4(strayed, 0.0));
    }
    SET_COLUMN(TRAIL_PHASE, floatBitsToUint(phase));
    SET_COLUMN(TRAIL_NEWEST, newest);
    SET_COLUMN(TRAIL_COUNT, min(COLUMN(TRAIL_COUNT) + due, TRAIL_SAMPLES));
    write_trail_sample(p, TRAIL_TIP, tip + flight);
    note_sighting(p, row, origin, 0.0);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    uint index = job.page;
    Page page = READ(pages, index);
    Row row = open_row(job.row);
    for (uint slot = FIRST_SLOT; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = place_at(index, slot);
        if (is_dead(place) || (place.w & UNMOVED) != 0u) continue;
        Particle p = load_particle(index, slot, place, page, row);
        float dt = float(int(row.head.seconds - COLUMN(TRAIL_SECONDS))) +
                   (row.head.fraction - uintBitsToFloat(COLUMN(TRAIL_FRACTION)));
        if (COLUMN(TRAIL_COUNT) == 0u) {
            begin_trail(p, row, page.origin, 0.0);
        } else if (dt > 0.0) {
            extend_trail(p, row, page.origin, dt);
        }
    }
}
