#include "runtime/scene/emission/schedule.h"

/* Bursts that come closer together than this are as good as a rate, so a low quality may leave some of them out. */
static const double CLOSE_BURSTS = 0.04;

/* A burst's counts are picked in blocks of this many, as shuffled pairs that each add up to the two ends of its range.
 * So each is evenly spread over the range, and yet the sum of any number of them is quick to find. */
enum { BLOCK = 16 };

/* One burst, with one instance's params. Its times count from the start of a cycle. */
typedef struct Repeats {
    double first, width; /* its first repeat is picked from this window, and each other from one `every` later */
    double every, times;
    double last;        /* none is later */
    double least, most; /* of its count */
    uint32_t key;
} Repeats;

static uint32_t wrapped(double whole) { return (uint32_t)fmod(whole, 4294967296.0); }

static MoteSpan ends_of(MoteSchedule schedule, MoteValue value) {
    double from = mote_value(value, schedule.params);
    double to = mote_value(mote_other_end(schedule, value), schedule.params);
    return (MoteSpan){fmin(from, to), fmax(from, to)};
}

/* Repeats keep their order. So if their windows would overlap, one pick serves for all of them. */
static void take_ranges(Repeats *repeats, MoteSchedule schedule, uint32_t index) {
    const MoteBurst *burst = &schedule.definition->bursts.items[index];
    MoteSpan time = ends_of(schedule, burst->time);
    MoteSpan count = ends_of(schedule, burst->count);
    repeats->key = mote_key(schedule.seed + MOTE_STREAM_BURSTS, index);
    repeats->first = time.start;
    repeats->width = time.end - time.start;
    repeats->least = count.start;
    repeats->most = count.end;
    if (repeats->times < 2) {
        repeats->every += repeats->width;
    } else if (repeats->width > repeats->every) {
        repeats->first += fmax(fmin(repeats->width, repeats->last - time.start), 0) * mote_random(repeats->key, 0);
        repeats->width = 0;
    }
}

static inline Repeats repeats_of(MoteSchedule schedule, uint32_t index, double last) {
    const MoteBurst *burst = &schedule.definition->bursts.items[index];
    Repeats repeats = {
        .first = mote_value(burst->time, schedule.params),
        .every = fmax(mote_value(burst->every, schedule.params), MOTE_SHORTEST_PERIOD),
        .times = mote_value(burst->times, schedule.params),
        .last = last,
    };
    repeats.least = repeats.most = mote_value(burst->count, schedule.params);
    if (burst->time.range || burst->count.range) take_ranges(&repeats, schedule, index);
    return repeats;
}

/* A window is cut off at the end of its cycle, so every cycle has the same number of repeats. */
static inline double offset_of(const Repeats *repeats, double cycle, double repeat) {
    double offset = repeats->first + repeat * repeats->every;
    if (repeats->width == 0 || offset >= repeats->last) return offset;
    double share = mote_random(mote_key(repeats->key, wrapped(cycle)), wrapped(repeat));
    return offset + fmin(repeats->width, repeats->last - offset) * share;
}

static double repeats_by(const Repeats *repeats, double cycle, double offset) {
    double since = offset - repeats->first;
    if (since < 0) return 0;
    double latest = floor(since / repeats->every);
    bool is_to_come = repeats->width > 0 && offset < repeats->last && offset_of(repeats, cycle, latest) > offset;
    return fmin(floor(repeats->times), is_to_come ? latest : latest + 1);
}

static double repeats_in(const Repeats *repeats, double cycles) {
    return cycles > 0 ? cycles * repeats_by(repeats, 0, repeats->last) : 0;
}

/* Of the repeat with this number, counted through all cycles. Between whole ends it is whole, and may be either. */
static double count_of(const Repeats *repeats, double number) {
    uint32_t key = mote_key(~repeats->key, wrapped(floor(number / BLOCK)));
    uint32_t place = ((wrapped(number) * (key | 1) + (key >> 4)) ^ (key >> 8)) % BLOCK;
    double share = mote_random(key, place / 2);
    double width = repeats->most - repeats->least;
    bool is_whole = repeats->least == floor(repeats->least) && width == floor(width);
    double step = is_whole ? floor(share * (width + 1)) : share * width;
    return place % 2 ? repeats->most - step : repeats->least + step;
}

static double sum_of_counts(const Repeats *repeats, double number) {
    if (repeats->least == repeats->most) return number * repeats->least;
    uint32_t rest = wrapped(number) % BLOCK;
    double sum = (number - rest) * (repeats->least + repeats->most) / 2;
    for (; rest > 0; rest--) sum += count_of(repeats, number - rest);
    return sum;
}

typedef struct Cycles {
    double delay, duration;
    bool loops;
    double last; /* the latest offset of a burst. The end of one cycle is the start of the next, and belongs to that */
} Cycles;

static inline Cycles cycles_of(MoteSchedule schedule) {
    double duration = mote_value(schedule.definition->duration, schedule.params);
    bool loops = schedule.definition->loop && isfinite(duration);
    if (loops) duration = fmax(duration, MOTE_SHORTEST_PERIOD);
    return (Cycles){mote_delay_of(schedule), duration, loops, duration + (loops ? -MOTE_TIME_SLACK : MOTE_TIME_SLACK)};
}

typedef struct Repeat {
    double time, cycle, number; /* in its cycle */
} Repeat;

/* The first repeat in a cycle from `start` that is later than `after`. Its time is infinite if there is none. */
static inline Repeat next_in_cycle(const Repeats *repeats, double cycle, double start, double after) {
    double repeat = fmax(0, floor((after - start - repeats->first) / repeats->every));
    if (start + offset_of(repeats, cycle, repeat) <= after) repeat++;
    if (start + offset_of(repeats, cycle, repeat) <= after) repeat++;
    double offset = offset_of(repeats, cycle, repeat);
    bool happens = repeat + 1 <= repeats->times && offset <= repeats->last && start + offset > after;
    return (Repeat){happens ? start + offset : INFINITY, cycle, repeat};
}

static Repeat next_of(const Cycles *cycles, const Repeats *repeats, double after) {
    if (!cycles->loops) return next_in_cycle(repeats, 0, cycles->delay, after);
    double cycle = fmax(0, floor((after - cycles->delay) / cycles->duration));
    Repeat next = {.time = INFINITY};
    for (int ahead = 0; ahead < 3 && !isfinite(next.time); ahead++)
        next = next_in_cycle(repeats, cycle + ahead, cycles->delay + (cycle + ahead) * cycles->duration, after);
    return next;
}

double mote_next_burst(MoteSchedule schedule, double after, double *count) {
    Cycles cycles = cycles_of(schedule);
    double soonest = INFINITY;
    *count = 0;
    for (uint32_t i = 0; i < schedule.definition->bursts.count; i++) {
        Repeats repeats = repeats_of(schedule, i, cycles.last);
        Repeat next = next_of(&cycles, &repeats, after);
        if (next.time > soonest || isinf(next.time)) continue;
        if (next.time < soonest) *count = 0;
        *count += repeats.least == repeats.most ? repeats.least
                                                : count_of(&repeats, repeats_in(&repeats, next.cycle) + next.number);
        soonest = next.time;
    }
    return soonest;
}

double mote_burst_births(MoteSchedule schedule, double time) {
    Cycles cycles = cycles_of(schedule);
    double offset = time - cycles.delay;
    double cycle = cycles.loops && offset > 0 ? floor(offset / cycles.duration) : 0;
    if (cycle > 0) offset -= cycle * cycles.duration;
    double births = 0;
    for (uint32_t i = 0; i < schedule.definition->bursts.count; i++) {
        Repeats repeats = repeats_of(schedule, i, cycles.last);
        double number = repeats_in(&repeats, cycle) + repeats_by(&repeats, cycle, fmin(offset, cycles.last));
        births += sum_of_counts(&repeats, number);
    }
    return births;
}

double mote_most_burst_births(MoteSchedule schedule, double seconds) {
    Cycles cycles = cycles_of(schedule);
    double births = 0;
    for (uint32_t i = 0; i < schedule.definition->bursts.count; i++) {
        Repeats repeats = repeats_of(schedule, i, cycles.last);
        double in_stretch = floor((seconds + repeats.width) / repeats.every) + 1;
        double returns = cycles.loops ? floor((seconds + repeats.width) / cycles.duration) + 1 : 1;
        births += fmin(repeats_in(&repeats, returns), in_stretch * (returns + cycles.loops)) * repeats.most;
    }
    return births;
}

bool mote_bursts_are_endless(const MoteEmitterDefinition *definition, const MoteParam *params) {
    if (isfinite(mote_value(definition->duration, params))) return definition->loop;
    for (uint32_t i = 0; i < definition->bursts.count; i++) {
        if (isfinite(mote_value(definition->bursts.items[i].times, params))) return false;
    }
    return true;
}

bool mote_burst_keeps_one(MoteSchedule schedule, double time, double count, double quality) {
    double earlier_count = 0;
    return count >= 1 && quality > 0 &&
           mote_next_burst(schedule, time - CLOSE_BURSTS, &earlier_count) >= time - MOTE_TIME_SLACK;
}

bool mote_schedule_has_more(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                            const MoteEmitter *emitter) {
    if (!mote_is_emitting(definition, instance, emitter)) return false;
    MoteSchedule schedule = mote_schedule_of(definition, instance, emitter);
    MoteSpan span = mote_emitting_span(schedule);
    if (mote_rate_of(definition, instance, emitter) > 0 && emitter->clock + MOTE_TIME_SLACK < span.end) return true;
    double count = 0;
    return isfinite(mote_next_burst(schedule, mote_bursts_done_until(emitter), &count));
}
