/* Effects. The plan that runtime/effect/plan.lua makes is read into a draft, which is then committed or discarded. */
#include "runtime/scene/budget/assets.h"
#include "runtime/scene/instance.h"
#include "runtime/script/native/plan_table.h"

static void read_index(lua_State *L, int32_t *index) { *index = (int32_t)luaL_checkinteger(L, -1); }

static void read_frame(lua_State *L, MoteRowFrame *frame) {
    PlanTable *plan = &(PlanTable){.L = L};
    frame->binding = plan_index(plan, "binding");
    frame->before = plan_boolean(plan, "before");
    plan_finish(plan);
}

static void read_value(lua_State *L, MoteValue *value) {
    PlanTable *plan = &(PlanTable){.L = L};
    value->base = plan_number(plan, "base");
    value->scale = plan_number(plan, "scale");
    value->param = (uint32_t)plan_index(plan, "param");
    value->range = (uint32_t)plan_index(plan, "range");
    plan_skip(plan, "initial");
    plan_finish(plan);
}

static MoteValue plan_value(PlanTable *plan, const char *name) {
    MoteValue value;
    plan_push(plan, name);
    read_value(plan->L, &value);
    lua_pop(plan->L, 1);
    return value;
}

static void read_burst(lua_State *L, MoteBurst *burst) {
    PlanTable *plan = &(PlanTable){.L = L};
    *burst = (MoteBurst){plan_value(plan, "time"), plan_value(plan, "count"), plan_value(plan, "every"),
                         plan_value(plan, "times")};
    plan_finish(plan);
}

static void read_param(lua_State *L, MoteParamDefinition *param) {
    PlanTable *plan = &(PlanTable){.L = L};
    param->previous_index = plan_index(plan, "previous_index");
    param->name_hash = (uint32_t)plan_number(plan, "name_hash");
    param->is_number = plan_boolean(plan, "is_number");
    plan_numbers(plan, "initial", param->initial.value, 4);
    plan_finish(plan);
}

static void read_child_limit(lua_State *L, MoteChildLimit *child_limit) {
    PlanTable *plan = &(PlanTable){.L = L};
    *child_limit = (MoteChildLimit){.when = (unsigned)plan_index(plan, "when"), .count = plan_value(plan, "count")};
    plan_finish(plan);
}

static void read_channel(lua_State *L, MoteTriggerChannel *channel) {
    PlanTable *plan = &(PlanTable){.L = L};
    *channel = (MoteTriggerChannel){
        .target = plan_index(plan, "target"),
        .records = (uint32_t)plan_index(plan, "records"),
        .is_loose = plan_boolean(plan, "is_loose"),
        .varies = plan_boolean(plan, "varies"),
    };
    PLAN_READ_LIST(plan, "child_limits", channel->child_limits, read_child_limit);
    plan_finish(plan);
}

static MoteBirthplace plan_birthplace(PlanTable *plan) {
    double numbers[14] = {0};
    plan_numbers(plan, "birthplace", numbers, 14);
    MoteBirthplace birthplace = {.speed = (float)fmin(numbers[6], ENDLESS), .is_vague = numbers[7] != 0};
    for (int axis = 0; axis < 3; axis++) {
        birthplace.low[axis] = (float)fmax(numbers[axis], -ENDLESS);
        birthplace.high[axis] = (float)fmin(numbers[3 + axis], ENDLESS);
        birthplace.least_pull[axis] = (float)fmax(numbers[8 + axis], -ENDLESS);
        birthplace.greatest_pull[axis] = (float)fmin(numbers[11 + axis], ENDLESS);
    }
    return birthplace;
}

static bool has_trail_actions(const MoteEmitterDefinition *emitter) {
    for (uint32_t n = 0; n < emitter->channels.count; n++) {
        const MoteTriggerChannel *channel = &emitter->channels.items[n];
        for (uint32_t i = 0; i < channel->child_limits.count; i++) {
            if (channel->child_limits.items[i].when >= MOTE_EACH_SECOND) return true;
        }
    }
    return false;
}

static void read_emitter(lua_State *L, MoteEmitterDefinition *emitter) {
    /* The first two are for Lua alone, and `draft_effect` reads the rest. */
    static const char *const skipped[] = {"layout", "faults", "table", "textures", "parts"};
    PlanTable *plan = &(PlanTable){.L = L};
    *emitter = (MoteEmitterDefinition){
        .previous_index = plan_index(plan, "previous_index"),
        .keeps_pipeline = plan_boolean(plan, "keeps_pipeline"),
        .name_hash = (uint32_t)plan_number(plan, "name_hash"),
        .active = plan_boolean(plan, "active"),
        .loop = plan_boolean(plan, "loop"),
        .local = plan_boolean(plan, "is_local"),
        .flat = plan_boolean(plan, "flat"),
        .needs_short_steps = plan_boolean(plan, "needs_short_steps"),
        .has_closed_form = plan_boolean(plan, "has_closed_form"),
        .feeds_itself = plan_boolean(plan, "feeds_itself"),
        .trail_seconds = plan_number(plan, "trail_seconds"),
        .open_ended = plan_boolean(plan, "open_ended"),
        .init_kills = plan_boolean(plan, "init_kills"),
        .dies_early = plan_boolean(plan, "dies_early"),
        .can_fault = plan_boolean(plan, "can_fault"),
        .reads_depth = plan_boolean(plan, "reads_depth"),
        .wraps = plan_boolean(plan, "wraps"),
        .leads_to_events = plan_boolean(plan, "leads_to_events"),
        .ignores_quality = plan_boolean(plan, "ignores_quality"),
        .restart_group = (uint32_t)plan_index(plan, "restart_group"),
        .layer = plan_number(plan, "layer"),
        .rate = plan_value(plan, "rate"),
        .rate_is_wave = plan_boolean(plan, "rate_is_wave"),
        .is_followed = plan_boolean(plan, "is_followed"),
        .follow_depth = (uint32_t)plan_index(plan, "follow_depth"),
        .rate_per_meter = plan_value(plan, "rate_per_meter"),
        .delay = plan_value(plan, "delay"),
        .duration = plan_value(plan, "duration"),
        .prewarm = plan_value(plan, "prewarm"),
        .capacity = plan_value(plan, "capacity"),
        .lifetime_column = plan_index(plan, "lifetime_column"),
        .pipeline.blend = (MoteBlend)plan_index(plan, "blend"),
        .pipeline.has_factors = plan_boolean(plan, "has_factors"),
        .pipeline.source_factor = (uint8_t)plan_index(plan, "source_factor"),
        .pipeline.destination_factor = (uint8_t)plan_index(plan, "destination_factor"),
        .is_attached = plan_boolean(plan, "is_attached"),
        .launch_speed = plan_number(plan, "launch_speed"),
        .pipeline.renderer = (MoteRenderer)plan_index(plan, "renderer"),
        .pipeline.style = (uint32_t)plan_index(plan, "style"),
        .pipeline.mesh = (uint32_t)plan_index(plan, "mesh"),
        .pipeline.trail_points = (uint32_t)plan_index(plan, "trail_points"),
        .pipeline.trails_follow_look = plan_boolean(plan, "trails_follow_look"),
        .pipeline.most_lights = (uint32_t)plan_index(plan, "most_lights"),
        .pipeline.hides_heads = plan_boolean(plan, "hides_heads"),
        .pipeline.columns = (uint32_t)plan_index(plan, "columns"),
        .pipeline.stride = (uint32_t)plan_index(plan, "stride"),
        .pipeline.migrates = plan_boolean(plan, "migrates"),
        .pipeline.is_specialised = plan_boolean(plan, "is_specialised"),
        .pipeline.lights_particles = plan_boolean(plan, "lights_particles"),
        .pipeline.stateless = plan_boolean(plan, "stateless"),
        .pipeline.sorts = plan_boolean(plan, "sorts"),
        .pipeline.sorts_by_depth = plan_boolean(plan, "sorts_by_depth"),
        .pipeline.is_default_mesh = plan_boolean(plan, "is_default_mesh"),
        .pipeline.splats = plan_boolean(plan, "splats"),
        .pipeline.splats_trails = plan_boolean(plan, "splats_trails"),
        .pipeline.is_soft = plan_boolean(plan, "is_soft"),
        .pipeline.material_vectors = (uint32_t)plan_index(plan, "material_vectors"),
        .pipeline.draws_backs_first = plan_boolean(plan, "draws_backs_first"),
        .pipeline.ignores_depth = plan_boolean(plan, "ignores_depth"),
        .pipeline.is_lit = plan_boolean(plan, "is_lit"),
        .pipeline.casts = plan_boolean(plan, "casts"),
        .pipeline.ghosts = (uint32_t)plan_index(plan, "ghosts"),
        .pipeline.births_first = plan_boolean(plan, "births_first"),
        .pipeline.has_parents = plan_boolean(plan, "has_parents"),
        .pipeline.has_loops = plan_boolean(plan, "has_loops"),
        .pipeline.has_update = plan_boolean(plan, "has_update"),
        .pipeline.collides = plan_boolean(plan, "collides"),
        .pipeline.steps_plainly = plan_boolean(plan, "steps_plainly"),
        .pipeline.draws_plainly = plan_boolean(plan, "draws_plainly"),
        .pipeline.widest = (float)plan_number(plan, "widest"),
    };
    double birth_values[BIRTH_VALUE_COUNT * 2] = {0};
    plan_numbers(plan, "birth_values", birth_values, BIRTH_VALUE_COUNT * 2);
    for (uint32_t i = 0; i < BIRTH_VALUE_COUNT * 2; i++)
        emitter->birth_values[i / 2][i % 2] = (float)fmin(birth_values[i], ENDLESS);
    double cost[3] = {0};
    plan_numbers(plan, "cost", cost, 3);
    emitter->pipeline.cost = (MoteCost){(float)cost[0], (float)cost[1], (float)cost[2]};
    emitter->birthplace = plan_birthplace(plan);
    PLAN_READ_LIST(plan, "bursts", emitter->bursts, read_burst);
    PLAN_READ_LIST(plan, "range_ends", emitter->range_ends, read_value);
    PLAN_READ_LIST(plan, "rate_curve", emitter->rate_curve, read_value);
    PLAN_READ_LIST(plan, "attribute_keys", emitter->attribute_keys, read_index);
    PLAN_READ_LIST(plan, "lifetimes", emitter->lifetimes, read_value);
    PLAN_READ_LIST(plan, "frames", emitter->frames, read_frame);
    PLAN_READ_LIST(plan, "params", emitter->params, read_index);
    PLAN_READ_LIST(plan, "channels", emitter->channels, read_channel);
    luaL_argcheck(L, emitter->channels.count <= MAX_CHANNELS, 3, "too many channels");
    emitter->pipeline.has_triggers = emitter->channels.count > 0;
    emitter->pipeline.has_trail_actions = has_trail_actions(emitter);
    emitter->pipeline.follows = emitter->follow_depth > 0;
    emitter->pipeline.row_params = emitter->params.count;
    emitter->pipeline.row_vectors = emitter->params.count + ROW_HEAD_VECTORS + emitter->frames.count * FRAME_VECTORS;
    for (size_t i = 0; i < MOTE_COUNT(skipped); i++) plan_skip(plan, skipped[i]);
    plan_finish(plan);
}

static MoteStatus acquire_texture(lua_State *L, int role, MoteTexture **texture) {
    MoteStatus status = MOTE_OK;
    if (lua_geti(L, -1, role + 1) == LUA_TTABLE) {
        PlanTable *plan = &(PlanTable){.L = L};
        MoteTextureKey key = {
            .serial = (uint32_t)plan_index(plan, "serial"),
            .columns = (uint32_t)plan_index(plan, "columns"),
            .rows = (uint32_t)plan_index(plan, "rows"),
            .meaning = (uint32_t)plan_index(plan, "meaning"),
            .nearest = plan_boolean(plan, "nearest"),
            .repeats = (uint32_t)plan_index(plan, "repeats"),
            .host = (uint32_t)plan_index(plan, "host"),
        };
        size_t length = 0;
        const char *bytes = plan_string(plan, "bytes", &length);
        plan_finish(plan);
        status = mote_draft_acquire_texture(check_world(L), check_effect(L), key, bytes, length, texture);
    }
    lua_pop(L, 1);
    return status;
}

/* Gives the role of a texture that has failed, counted from 1, or else 0. */
static int acquire_textures(lua_State *L, MotePipeline *pipeline) {
    int bad_role = 0;
    lua_getfield(L, -1, "textures");
    for (int role = 0; role < MOTE_TEXTURE_ROLES && !bad_role; role++) {
        if (acquire_texture(L, role, &pipeline->textures[role]) != MOTE_OK) bad_role = role + 1;
    }
    lua_pop(L, 1);
    return bad_role;
}

static MoteStatus build_pipeline(lua_State *L, MoteWorld *world, MotePipeline *pipeline) {
    MotePipelineSource source = {0};
    MotePipelinePart *parts = source.parts;
    source.table = plan_string(&(PlanTable){.L = L}, "table", &source.table_bytes);
    lua_getfield(L, -1, "parts");
    PlanTable by_name = {.L = L};
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        plan_push(&by_name, mote_code_names[part]);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
            continue;
        }
        PlanTable *plan = &(PlanTable){.L = L};
        parts[part].code = plan_string(plan, "code", NULL);
        parts[part].values = plan_string(plan, "values", &parts[part].value_bytes);
        plan_skip(plan, "places");
        plan_finish(plan);
        lua_pop(L, 1);
    }
    plan_finish(&by_name);
    lua_pop(L, 1);
    mote_programs_defer(&world->gpu, &pipeline->pending);
    MoteStatus status = mote_pipeline_build(&world->gpu, pipeline, &source, world->options.splat_limit);
    mote_programs_defer(&world->gpu, NULL);
    return status;
}

static int effect_new(lua_State *L) {
    MoteEffect *effect = NULL;
    raise_on_error(L, mote_effect_create(check_world(L), &effect));
    push_handle(L, effect->handle);
    return 1;
}

static int effect_destroy(lua_State *L) {
    mote_effect_destroy(check_world(L), check_effect(L));
    return 0;
}

/* On failure it gives the reason, the emitter's number, and the role of the texture that is to blame, or 0. */
static int draft_effect(lua_State *L) {
    MoteWorld *world = check_world(L);
    MoteDefinition *draft = &check_effect(L)->draft;
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    mote_definition_free(&world->gpu, draft);
    static const char *const for_lua[] = {"definition", "bindings", "indices", "events"};
    PlanTable *plan = &(PlanTable){.L = L};
    draft->binding_count = (uint32_t)plan_index(plan, "binding_count");
    draft->sleeps = plan_boolean(plan, "sleeps");
    draft->max_distance = plan_value(plan, "max_distance");
    PLAN_READ_LIST(plan, "params", draft->params, read_param);
    PLAN_READ_LIST(plan, "asset_indices", draft->asset_indices, read_index);
    PLAN_READ_LIST(plan, "emitters", draft->emitters, read_emitter);
    for (size_t i = 0; i < MOTE_COUNT(for_lua); i++) plan_skip(plan, for_lua[i]);
    plan_finish(plan);
    luaL_argcheck(L, draft->params.count <= MOTE_MAX_PARAMS, 3, "too many params");
    luaL_argcheck(L, draft->emitters.count <= MOTE_MAX_EMITTERS, 3, "too many emitters");

    lua_getfield(L, -1, "emitters");
    for (uint32_t i = 0; i < draft->emitters.count; i++, lua_pop(L, 1)) {
        lua_geti(L, -1, i + 1);
        if (draft->emitters.items[i].keeps_pipeline) continue;
        MotePipeline *pipeline = &draft->emitters.items[i].pipeline;
        int bad_role = acquire_textures(L, pipeline);
        if (!bad_role && mote_draft_afford(world, check_effect(L), 0) == MOTE_OK &&
            build_pipeline(L, world, pipeline) == MOTE_OK)
            continue;
        lua_pushstring(L, mote_failure());
        lua_pushinteger(L, i + 1);
        lua_pushinteger(L, bad_role);
        return 3;
    }
    return 0;
}

static int effect_draft(lua_State *L) { return call_in_world(L, draft_effect); }

static int effect_discard(lua_State *L) {
    MoteWorld *world = enter_world(L);
    mote_effect_discard(world, check_effect(L));
    return leave_gl(L, MOTE_OK);
}

static int effect_commit(lua_State *L) {
    MoteWorld *world = enter_world(L);
    return leave_gl(L, mote_effect_commit(world, check_effect(L)));
}

const luaL_Reg definition_methods[] = {
    {"effect", effect_new},           {"effect_destroy", effect_destroy},
    {"effect_draft", effect_draft},   {"effect_discard", effect_discard},
    {"effect_commit", effect_commit}, {NULL, NULL},
};
