#include "runtime/scene/paged/child_bounds.h"

#include "runtime/scene/budget/child_quota.h"
#include "runtime/scene/emission/schedule.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/max_particles.h"

/* Pages are set aside for up to FLOOD of a row's children in the frames that are not yet reported. Where the bound is
 * loose, an emitter's instances share GUESS. Both give way to PACE_MARGIN times what recent frames have had. Past
 * that, the CPU waits for the GPU to count the children. */
enum { FLOOD = 1 << 23, GUESS = 1 << 18, LEAST_GUESS = 1024, GUESS_FOR_EACH = 4, PACE_MARGIN = 8, MOST = 1 << 28 };

/* A parent is taken to reach SPEED_MARGIN times the speed that its launch and LONGEST_FALL seconds of its pull give
 * it. Until a readback has shown how fast it is, it may also reach FAST metres a second. */
enum { SPEED_MARGIN = 2, LONGEST_FALL = 5, FAST = 100 };

/* The steps that are not yet reported. */
typedef struct Window {
    double steps, seconds;
} Window;

static Window window_of(const MoteChildState *child_state) {
    Window window = {0};
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        window.steps += child_state->frames_in_flight[i].steps;
        window.seconds += child_state->frames_in_flight[i].seconds;
    }
    return window;
}

/* One emitter's particles in those steps. */
typedef struct Parents {
    const MoteEmitterBatch *batch;
    MoteInstance *instance;
    MoteEmitter *emitter;
    Window window;
    double count;
    double newborn; /* those among them that may take their first step */
    bool are_new;   /* no readback has shown what most of them give */
} Parents;

static Parents parents_of(MoteInstance *instance, uint32_t index) {
    MoteEmitter *emitter = mote_emitter_of(instance, index);
    const MoteChildState *child_state = emitter->child_state;
    Parents parents = {&instance->effect->batches[index], instance, emitter, window_of(child_state), 0, 0, false};
    double known = mote_child_state_known(child_state);
    parents.count = known + child_state->expected;
    /* A child takes its first step after the one that it is born in, which may already have been reported. */
    parents.newborn = parents.count - (parents.batch->definition->pipeline.has_parents ? 0 : child_state->living);
    parents.are_new = known > 2 * child_state->living || child_state->living == 0;
    return parents;
}

double mote_parents_top_speed(MoteInstance *instance, const MoteEmitterBatch *parents) {
    const MoteWorld *world = instance->effect->world;
    const MoteBirthplace *birthplace = &parents->definition->birthplace;
    MoteNode *node = mote_emitter_node(instance, &parents->emitters.items[instance->row]);
    double pull = 0;
    for (int axis = 0; axis < 3; axis++) {
        pull += fmaxf(fabsf(birthplace->least_pull[axis]), fabsf(birthplace->greatest_pull[axis])) +
                fabsf(world->gravity[axis]);
    }
    double fall = fmin(mote_longest_life(parents->definition, instance->params), LONGEST_FALL);
    return SPEED_MARGIN * (birthplace->speed * mote_pose_scale(mote_node_pose(node), 3) + pull * fall);
}

/* The most children of a channel, if its parents fly no faster than `speed`. */
static double children_of(const MoteTriggerChannel *channel, const Parents *parents, double speed) {
    double children = 0;
    for (uint32_t i = 0; i < channel->child_limits.count; i++) {
        MoteChildLimit limit = channel->child_limits.items[i];
        double count = fmin(mote_value(limit.count, parents->instance->params), MOST);
        if (limit.when >= MOTE_EACH_SECOND) count *= parents->window.seconds;
        if (limit.when == MOTE_EACH_METER) count *= speed;
        double firings = limit.when == MOTE_AT_BIRTH ? parents->newborn : parents->count;
        children += ceil(count) * firings * (limit.when == MOTE_EACH_STEP ? parents->window.steps : 1);
    }
    return children;
}

static bool goes_by_distance(const MoteTriggerChannel *channel) {
    for (uint32_t i = 0; i < channel->child_limits.count; i++) {
        if (channel->child_limits.items[i].when == MOTE_EACH_METER) return true;
    }
    return false;
}

/* Under `max_particles`, room that is set aside may make other births wait for the GPU. */
static double guess(const MoteEffect *effect, const MoteChildState *parents, const MoteChildState *children) {
    double all = fmin(GUESS, effect->world->options.max_particles / PACE_MARGIN);
    double share = all / (effect->rows.count - effect->free_rows.count);
    double count = mote_child_state_known(parents) + (parents->awaits_count ? 0 : parents->expected);
    return fmax(fmax(share, LEAST_GUESS), fmax(GUESS_FOR_EACH * count, PACE_MARGIN * children->pace));
}

static void add_channel(const Parents *parents, const MoteTriggerChannel *channel) {
    const MoteEffect *effect = parents->instance->effect;
    const MoteChildState *own = parents->emitter->child_state;
    MoteChildState *children = mote_emitter_of(parents->instance, (uint32_t)channel->target)->child_state;
    bool by_distance = goes_by_distance(channel);
    double speed = by_distance ? mote_parents_top_speed(parents->instance, parents->batch) : 0;
    double need = children_of(channel, parents, speed);
    double affordable = channel->is_loose || own->awaits_count ? guess(effect, own, children) : need;
    if (by_distance) {
        double guessed = guess(effect, own, children);
        affordable += guessed;
        need += guessed;
        if (parents->are_new && children_of(channel, parents, FAST) > need) need = MOST;
    }
    children->need += need;
    children->affordable += fmin(need, affordable);
}

/* Adds a generation to what each emitter expects, and gives whether that changed any. */
static bool add_generation(MoteInstance *instance, double steps) {
    const MoteEffect *effect = instance->effect;
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        const MoteEmitterDefinition *definition = effect->batches[i].definition;
        if (mote_child_channels(definition) == 0 || !mote_emitter_of(instance, i)->child_state) continue;
        Parents parents = parents_of(instance, i);
        for (uint32_t n = 0; n < mote_child_channels(definition) && parents.count > 0; n++)
            add_channel(&parents, &definition->channels.items[n]);
    }
    bool changed = false;
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (!child_state) continue;
        double room = mote_capacity(effect->batches[i].definition, instance->params) * steps;
        double carried = child_state->need > 0 ? mote_child_state_carried(child_state) : 0;
        double expected = floor(fmin(fmin(child_state->need, room) + carried, MOST));
        double flood = fmax(FLOOD, PACE_MARGIN * child_state->pace);
        bool awaits_count = expected > fmin(child_state->affordable + carried, flood);
        changed |= expected != child_state->expected || awaits_count != child_state->awaits_count;
        child_state->expected = expected;
        child_state->awaits_count = awaits_count;
        child_state->need = child_state->affordable = 0;
    }
    return changed;
}

/* A child's first step is the one after its birth, so each step can add one generation. */
static void expect(MoteInstance *instance) {
    double steps = 0;
    bool moves = false;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (!child_state) continue;
        child_state->expected = 0;
        child_state->awaits_count = false;
        child_state->quota = (MoteQuota){0};
        child_state->most = child_state->children;
        steps = fmax(steps, window_of(child_state).steps);
        moves |= mote_emitter_of(instance, i)->moves;
    }
    for (int generation = 0; moves && generation < steps && add_generation(instance, steps);) generation++;
}

/* Near the emitter's newest particles, or null if it has none. */
static const int *origin_of(MoteInstance *instance, uint32_t index) {
    const MoteEmitterBatch *batch = &instance->effect->batches[index];
    const MoteEmitter *emitter = mote_emitter_of(instance, index);
    if (batch->definition->local) return mote_node_frame(mote_emitter_node(instance, emitter))->origin;
    if (emitter->child_state && emitter->child_state->page_reserve.pages.count)
        return emitter->child_state->header.origin;
    return emitter->page_list.pages ? mote_pool_page(batch->gpu_batch.pool, emitter->page_list.last)->header.origin
                                    : NULL;
}

/* Where the first of its parents that has particles has them. */
static const int *parents_origin(MoteInstance *instance, uint32_t child) {
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteEmitterDefinition *definition = instance->effect->batches[i].definition;
        for (uint32_t n = 0; n < mote_child_channels(definition); n++) {
            const int *origin = definition->channels.items[n].target == (int32_t)child ? origin_of(instance, i) : NULL;
            if (origin) return origin;
        }
    }
    return mote_node_frame(mote_emitter_node(instance, mote_emitter_of(instance, child)))->origin;
}

static MoteStatus reserve(MoteWorld *world, MoteInstance *instance, uint32_t index) {
    return mote_child_state_reserve(world, &instance->effect->batches[index], instance,
                                    parents_origin(instance, index));
}

/* Where memory is too short for the bound, it may still be enough for the children themselves. */
static void offer(MoteWorld *world, MoteInstance *instance) {
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (!child_state || child_state->expected == 0) continue;
        child_state->awaits_count |= world->triggers.awaits_room;
        if (!child_state->awaits_count) child_state->awaits_count = reserve(world, instance, i) != MOTE_OK;
    }
}

/* How many children an instance's bounds allow beyond those that it has been promised. */
static double unpromised(const MoteInstance *instance) {
    double more = 0;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (child_state) more += fmax(0, child_state->expected - mote_child_state_promised(child_state));
    }
    return more;
}

/* A loop that declares `instance`, for each that has triggers and takes this step. */
#define FOR_STEPPING_INSTANCES(world, number, instance) \
    for (uint32_t effect_index = 0; effect_index < (world)->effects.count; effect_index++) \
        for (MoteInstance * (instance) = first_to_step((world)->effects.items[effect_index], number); instance; \
             (instance) = (instance)->newer)

static MoteInstance *first_to_step(const MoteEffect *effect, uint32_t number) {
    return effect->has_triggers && number < effect->steps ? effect->oldest : NULL;
}

static bool may_pass_max_particles(const MoteWorld *world, uint32_t number) {
    if (isinf(world->options.max_particles)) return false;
    double more = 0;
    FOR_STEPPING_INSTANCES(world, number, instance) more += unpromised(instance);
    return more > mote_sure_room(world);
}

void mote_bound_children(MoteWorld *world, uint32_t number) {
    FOR_STEPPING_INSTANCES(world, number, instance) expect(instance);
    mote_quotas_cut(world, number);
    world->triggers.awaits_room = may_pass_max_particles(world, number);
    FOR_STEPPING_INSTANCES(world, number, instance) offer(world, instance);
}

double mote_admit_children(MoteWorld *world, MoteInstance *instance, uint32_t index, uint32_t counter, double count) {
    MoteChildState *child_state = mote_emitter_of(instance, index)->child_state;
    double bound = child_state->expected;
    MoteQuota quota = child_state->quota;
    double unreported = counter - child_state->children;
    child_state->most = counter;
    if (count < 1) return 0;
    /* Only a quota holds them to less than the GPU has counted. */
    bool is_cut = mote_budget_of(world, instance) && unreported + count > bound;
    child_state->expected = is_cut ? fmax(bound, unreported) : fmin(unreported + count, MOST);
    if (!is_cut) child_state->quota = (MoteQuota){0};
    if (reserve(world, instance, index) != MOTE_OK) mote_effect_set_pending_error(instance->effect);
    child_state->expected = bound;
    child_state->quota = quota;
    return fmax(0, (int32_t)(child_state->most - counter));
}

static bool reads_param(const MoteTriggerChannel *channel, uint32_t param) {
    for (uint32_t i = 0; i < channel->child_limits.count; i++) {
        MoteValue count = channel->child_limits.items[i].count;
        if (count.scale != 0 && count.param == param) return true;
    }
    return false;
}

void mote_child_bounds_note_param(const MoteInstance *instance, uint32_t param) {
    for (const MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++) {
        if (batch->definition->capacity.scale != 0 && batch->definition->capacity.param == param)
            mote_child_state_carry(batch->emitters.items[instance->row].child_state);
        for (uint32_t n = 0; n < mote_child_channels(batch->definition); n++) {
            const MoteTriggerChannel *channel = &batch->definition->channels.items[n];
            if (reads_param(channel, param))
                mote_child_state_carry(mote_emitter_of(instance, (uint32_t)channel->target)->child_state);
        }
    }
}
