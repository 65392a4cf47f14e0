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
    param->was = plan_index(plan, "was");
    plan_numbers(plan, "initial", param->initial.value, 4);
    plan_finish(plan);
}

static void read_yield(lua_State *L, MoteYield *yield) {
    PlanTable *plan = &(PlanTable){.L = L};
    *yield = (MoteYield){.when = (unsigned)plan_index(plan, "when"), .count = plan_value(plan, "count")};
    plan_finish(plan);
}

static void read_outlet(lua_State *L, MoteOutlet *outlet) {
    PlanTable *plan = &(PlanTable){.L = L};
    *outlet = (MoteOutlet){
        .target = plan_index(plan, "target"),
        .records = (uint32_t)plan_index(plan, "records"),
        .is_open = plan_boolean(plan, "is_open"),
    };
    PLAN_READ_LIST(plan, "yields", outlet->yields, read_yield);
    plan_finish(plan);
}

static void read_emitter(lua_State *L, MoteEmitterDefinition *emitter) {
    /* The first two are for Lua alone, and `draft_effect` reads the rest. */
    static const char *const skipped[] = {"layout",        "faults",     "keeps_programs", "texture",
                                          "trail_texture", "normal_map", "parts"};
    PlanTable *plan = &(PlanTable){.L = L};
    *emitter = (MoteEmitterDefinition){
        .was = plan_index(plan, "was"),
        .keeps_kit = plan_boolean(plan, "keeps_kit"),
        .name_hash = (uint32_t)plan_number(plan, "name_hash"),
        .active = plan_boolean(plan, "active"),
        .loop = plan_boolean(plan, "loop"),
        .local = plan_boolean(plan, "is_local"),
        .flat = plan_boolean(plan, "flat"),
        .needs_short_steps = plan_boolean(plan, "needs_short_steps"),
        .open_ended = plan_boolean(plan, "open_ended"),
        .can_fault = plan_boolean(plan, "can_fault"),
        .reads_depth = plan_boolean(plan, "reads_depth"),
        .wraps = plan_boolean(plan, "wraps"),
        .layer = plan_number(plan, "layer"),
        .rate = plan_value(plan, "rate"),
        .rate_per_meter = plan_value(plan, "rate_per_meter"),
        .delay = plan_value(plan, "delay"),
        .duration = plan_value(plan, "duration"),
        .prewarm = plan_value(plan, "prewarm"),
        .capacity = plan_value(plan, "capacity"),
        .lifetime_column = plan_index(plan, "lifetime_column"),
        .kit.blend = (MoteBlend)plan_index(plan, "blend"),
        .kit.has_factors = plan_boolean(plan, "has_factors"),
        .kit.source_factor = (uint8_t)plan_index(plan, "source_factor"),
        .kit.destination_factor = (uint8_t)plan_index(plan, "destination_factor"),
        .is_attached = plan_boolean(plan, "is_attached"),
        .launch_speed = plan_number(plan, "launch_speed"),
        .kit.form = (MoteForm)plan_index(plan, "form"),
        .kit.mesh = (uint32_t)plan_index(plan, "mesh"),
        .kit.trail_points = (uint32_t)plan_index(plan, "trail_points"),
        .kit.hides_heads = plan_boolean(plan, "hides_heads"),
        .kit.columns = (uint32_t)plan_index(plan, "columns"),
        .kit.stateless = plan_boolean(plan, "stateless"),
        .kit.sorts = plan_boolean(plan, "sorts"),
        .kit.splats = plan_boolean(plan, "splats"),
        .kit.splats_trails = plan_boolean(plan, "splats_trails"),
        .kit.is_soft = plan_boolean(plan, "is_soft"),
        .kit.is_lit = plan_boolean(plan, "is_lit"),
        .kit.casts = plan_boolean(plan, "casts"),
        .kit.ghosts = (uint32_t)plan_index(plan, "ghosts"),
        .kit.defers = plan_boolean(plan, "defers"),
        .kit.has_parents = plan_boolean(plan, "has_parents"),
        .kit.has_loops = plan_boolean(plan, "has_loops"),
        .kit.has_birth_code = plan_boolean(plan, "has_birth_code"),
        .kit.widest = (float)plan_number(plan, "widest"),
    };
    double kept[KEPT_COUNT * 2] = {0};
    plan_numbers(plan, "kept", kept, KEPT_COUNT * 2);
    for (uint32_t i = 0; i < KEPT_COUNT * 2; i++) emitter->kept[i / 2][i % 2] = (float)fmin(kept[i], ENDLESS);
    PLAN_READ_LIST(plan, "bursts", emitter->bursts, read_burst);
    PLAN_READ_LIST(plan, "lifetimes", emitter->lifetimes, read_value);
    PLAN_READ_LIST(plan, "frames", emitter->frames, read_frame);
    PLAN_READ_LIST(plan, "params", emitter->params, read_index);
    PLAN_READ_LIST(plan, "outlets", emitter->outlets, read_outlet);
    luaL_argcheck(L, emitter->outlets.count <= MAX_OUTLETS, 3, "too many outlets");
    emitter->kit.has_triggers = emitter->outlets.count > 0;
    emitter->kit.row_bytes = mote_row_bytes(emitter);
    for (size_t i = 0; i < MOTE_COUNT(skipped); i++) plan_skip(plan, skipped[i]);
    plan_finish(plan);
}

static MoteStatus acquire_texture(lua_State *L, const MoteKit *kit, const char *name, MoteTexture **texture) {
    MoteStatus status = MOTE_OK;
    if (lua_getfield(L, -1, name) == LUA_TTABLE) {
        PlanTable *plan = &(PlanTable){.L = L};
        MoteTextureKey key = {
            .serial = (uint32_t)plan_index(plan, "serial"),
            .columns = (uint32_t)plan_index(plan, "columns"),
            .rows = (uint32_t)plan_index(plan, "rows"),
            .premultiplied = kit->blend == MOTE_BLEND_PREMULTIPLIED,
            .nearest = plan_boolean(plan, "nearest"),
            .is_data = plan_boolean(plan, "is_data"),
            .repeats = (uint32_t)plan_index(plan, "repeats"),
        };
        size_t length = 0;
        const char *bytes = plan_string(plan, "bytes", &length);
        plan_finish(plan);
        status = mote_draft_acquire_texture(check_world(L), check_effect(L), key, bytes, length, texture);
    }
    lua_pop(L, 1);
    return status;
}

static MoteStatus build_kit(lua_State *L, MoteWorld *world, MoteKit *kit) {
    MoteKitPart parts[MOTE_CODE_COUNT];
    lua_getfield(L, -1, "parts");
    PlanTable by_name = {.L = L};
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        plan_push(&by_name, mote_code_names[part]);
        PlanTable *plan = &(PlanTable){.L = L};
        parts[part].code = plan_string(plan, "code", NULL);
        parts[part].values = plan_string(plan, "values", &parts[part].value_bytes);
        plan_skip(plan, "places");
        plan_finish(plan);
        lua_pop(L, 1);
    }
    plan_finish(&by_name);
    lua_pop(L, 1);
    mote_programs_defer(&world->gpu, &kit->pending);
    MoteStatus status = mote_kit_build(&world->gpu, kit, parts, world->options.splat_limit);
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
    MoteWorld *world = enter_world(L);
    mote_effect_destroy(world, check_effect(L));
    return leave_gl(L, MOTE_OK);
}

/* On failure it gives the reason, the emitter's number, and the field whose texture is to blame, if one is. */
static int draft_effect(lua_State *L) {
    MoteWorld *world = check_world(L);
    MoteDefinition *draft = &check_effect(L)->draft;
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    mote_definition_free(&world->gpu, draft);
    static const char *const for_lua[] = {"definition", "bindings", "indices", "events"};
    PlanTable *plan = &(PlanTable){.L = L};
    draft->binding_count = (uint32_t)plan_index(plan, "binding_count");
    draft->max_distance = plan_value(plan, "max_distance");
    PLAN_READ_LIST(plan, "params", draft->params, read_param);
    PLAN_READ_LIST(plan, "places", draft->places, read_index);
    PLAN_READ_LIST(plan, "emitters", draft->emitters, read_emitter);
    for (size_t i = 0; i < MOTE_COUNT(for_lua); i++) plan_skip(plan, for_lua[i]);
    plan_finish(plan);
    luaL_argcheck(L, draft->params.count <= MOTE_MAX_PARAMS, 3, "too many params");

    lua_getfield(L, -1, "emitters");
    for (uint32_t i = 0; i < draft->emitters.count; i++, lua_pop(L, 1)) {
        lua_geti(L, -1, i + 1);
        if (draft->emitters.items[i].keeps_kit) continue;
        MoteKit *kit = &draft->emitters.items[i].kit;
        if (boolean_field(L, -1, "keeps_programs"))
            mote_kit_share_programs(kit, &check_effect(L)->definition.emitters.items[i].kit);
        const char *bad_texture = NULL;
        if (acquire_texture(L, kit, "texture", &kit->texture) != MOTE_OK) {
            bad_texture = "texture";
        } else if (acquire_texture(L, kit, "trail_texture", &kit->trail_texture) != MOTE_OK) {
            bad_texture = "trail";
        } else if (acquire_texture(L, kit, "normal_map", &kit->normal_map) != MOTE_OK) {
            bad_texture = "normal_map";
        }
        if (!bad_texture && mote_draft_afford(world, check_effect(L), 0) == MOTE_OK &&
            build_kit(L, world, kit) == MOTE_OK)
            continue;
        lua_pushstring(L, mote_failure());
        lua_pushinteger(L, i + 1);
        lua_pushstring(L, bad_texture);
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
