/* Effects. The plan that runtime/effect/plan.lua makes is read into a draft, which is then committed or discarded. */
#include "runtime/script/native/binding.h"
#include "runtime/scene/budget/assets.h"
#include "runtime/scene/instance.h"

/* Pushes the list in a field of the table on top, and gives its length. */
static uint32_t push_list(lua_State *L, const char *name) {
    lua_getfield(L, -1, name);
    luaL_checktype(L, -1, LUA_TTABLE);
    return (uint32_t)lua_rawlen(L, -1);
}

/* Fills an array from a list, by calling `read(L, item)` with each of its entries on top. */
#define READ_LIST(L, name, array, read) \
    do { \
        uint32_t length = push_list(L, name); \
        raise_on_error(L, MOTE_RESERVE(array, length)); \
        for (; (array).count < length; lua_pop(L, 1)) { \
            lua_geti(L, -1, (array).count + 1); \
            read(L, &(array).items[(array).count++]); \
        } \
        lua_pop(L, 1); \
    } while (0)

static void read_index(lua_State *L, int32_t *index) { *index = (int32_t)luaL_checkinteger(L, -1); }

static int32_t index_field(lua_State *L, const char *name) { return (int32_t)number_field(L, -1, name); }

static void read_frame(lua_State *L, MoteRowFrame *frame) {
    *frame = (MoteRowFrame){index_field(L, "binding"), boolean_field(L, -1, "before")};
}

static void read_value(lua_State *L, MoteValue *value) {
    *value = (MoteValue){number_field(L, -1, "base"), number_field(L, -1, "scale"), (uint32_t)index_field(L, "param")};
}

static MoteValue value_field(lua_State *L, const char *name) {
    MoteValue value;
    lua_getfield(L, -1, name);
    read_value(L, &value);
    lua_pop(L, 1);
    return value;
}

static void read_burst(lua_State *L, MoteBurst *burst) {
    *burst =
        (MoteBurst){value_field(L, "time"), value_field(L, "count"), value_field(L, "every"), value_field(L, "times")};
}

static void read_param(lua_State *L, MoteParamDefinition *param) {
    param->was = index_field(L, "was");
    numbers_field(L, -1, "initial", param->initial.value, 4);
}

static void read_yield(lua_State *L, MoteYield *yield) {
    *yield = (MoteYield){.when = (unsigned)index_field(L, "when"), .count = value_field(L, "count")};
}

static void read_outlet(lua_State *L, MoteOutlet *outlet) {
    *outlet = (MoteOutlet){
        .target = index_field(L, "target"),
        .records = (uint32_t)index_field(L, "records"),
        .is_open = boolean_field(L, -1, "is_open"),
    };
    READ_LIST(L, "yields", outlet->yields, read_yield);
}

static void read_emitter(lua_State *L, MoteEmitterDefinition *emitter) {
    *emitter = (MoteEmitterDefinition){
        .was = index_field(L, "was"),
        .keeps_kit = boolean_field(L, -1, "keeps_kit"),
        .name_hash = (uint32_t)number_field(L, -1, "name_hash"),
        .active = boolean_field(L, -1, "active"),
        .loop = boolean_field(L, -1, "loop"),
        .local = boolean_field(L, -1, "is_local"),
        .flat = boolean_field(L, -1, "flat"),
        .needs_short_steps = boolean_field(L, -1, "needs_short_steps"),
        .open_ended = boolean_field(L, -1, "open_ended"),
        .can_fault = boolean_field(L, -1, "can_fault"),
        .reads_depth = boolean_field(L, -1, "reads_depth"),
        .wraps = boolean_field(L, -1, "wraps"),
        .layer = number_field(L, -1, "layer"),
        .rate = value_field(L, "rate"),
        .rate_per_meter = value_field(L, "rate_per_meter"),
        .delay = value_field(L, "delay"),
        .duration = value_field(L, "duration"),
        .prewarm = value_field(L, "prewarm"),
        .capacity = value_field(L, "capacity"),
        .lifetime_column = index_field(L, "lifetime_column"),
        .kit.blend = (MoteBlend)index_field(L, "blend"),
        .kit.has_factors = boolean_field(L, -1, "has_factors"),
        .kit.source_factor = (uint8_t)index_field(L, "source_factor"),
        .kit.destination_factor = (uint8_t)index_field(L, "destination_factor"),
        .is_attached = boolean_field(L, -1, "is_attached"),
        .launch_speed = number_field(L, -1, "launch_speed"),
        .kit.form = (MoteForm)index_field(L, "form"),
        .kit.mesh = (uint32_t)index_field(L, "mesh"),
        .kit.trail_points = (uint32_t)index_field(L, "trail_points"),
        .kit.hides_heads = boolean_field(L, -1, "hides_heads"),
        .kit.columns = (uint32_t)index_field(L, "columns"),
        .kit.stateless = boolean_field(L, -1, "stateless"),
        .kit.sorts = boolean_field(L, -1, "sorts"),
        .kit.splats = boolean_field(L, -1, "splats"),
        .kit.splats_trails = boolean_field(L, -1, "splats_trails"),
        .kit.is_soft = boolean_field(L, -1, "is_soft"),
        .kit.is_lit = boolean_field(L, -1, "is_lit"),
        .kit.casts = boolean_field(L, -1, "casts"),
        .kit.ghosts = (uint32_t)index_field(L, "ghosts"),
        .kit.defers = boolean_field(L, -1, "defers"),
        .kit.has_parents = boolean_field(L, -1, "has_parents"),
        .kit.has_loops = boolean_field(L, -1, "has_loops"),
        .kit.has_birth_code = boolean_field(L, -1, "has_birth_code"),
        .kit.widest = (float)number_field(L, -1, "widest"),
    };
    double kept[KEPT_COUNT * 2] = {0};
    numbers_field(L, -1, "kept", kept, KEPT_COUNT * 2);
    for (uint32_t i = 0; i < KEPT_COUNT * 2; i++) emitter->kept[i / 2][i % 2] = (float)fmin(kept[i], ENDLESS);
    READ_LIST(L, "bursts", emitter->bursts, read_burst);
    READ_LIST(L, "lifetimes", emitter->lifetimes, read_value);
    READ_LIST(L, "frames", emitter->frames, read_frame);
    READ_LIST(L, "params", emitter->params, read_index);
    READ_LIST(L, "outlets", emitter->outlets, read_outlet);
    luaL_argcheck(L, emitter->outlets.count <= MAX_OUTLETS, 3, "too many outlets");
    emitter->kit.has_triggers = emitter->outlets.count > 0;
    emitter->kit.row_bytes = mote_row_bytes(emitter);
}

/* The strings that these point into are held by the plan. */
static const char *string_field(lua_State *L, const char *name, size_t *length) {
    lua_getfield(L, -1, name);
    const char *text = luaL_checklstring(L, -1, length);
    lua_pop(L, 1);
    return text;
}

static MoteStatus acquire_texture(lua_State *L, const MoteKit *kit, const char *name, MoteTexture **texture) {
    MoteStatus status = MOTE_OK;
    if (lua_getfield(L, -1, name) == LUA_TTABLE) {
        MoteTextureKey key = {
            .serial = (uint32_t)index_field(L, "serial"),
            .columns = (uint32_t)index_field(L, "columns"),
            .rows = (uint32_t)index_field(L, "rows"),
            .premultiplied = kit->blend == MOTE_BLEND_PREMULTIPLIED,
            .nearest = boolean_field(L, -1, "nearest"),
            .is_data = boolean_field(L, -1, "is_data"),
            .repeats = (uint32_t)index_field(L, "repeats"),
        };
        size_t length = 0;
        const char *bytes = string_field(L, "bytes", &length);
        status = mote_draft_acquire_texture(check_world(L), check_effect(L), key, bytes, length, texture);
    }
    lua_pop(L, 1);
    return status;
}

static MoteStatus build_kit(lua_State *L, MoteWorld *world, MoteKit *kit) {
    MoteKitPart parts[MOTE_CODE_COUNT];
    lua_getfield(L, -1, "parts");
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        lua_getfield(L, -1, mote_code_names[part]);
        parts[part].code = string_field(L, "code", NULL);
        parts[part].values = string_field(L, "values", &parts[part].value_bytes);
        lua_pop(L, 1);
    }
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
    draft->binding_count = (uint32_t)index_field(L, "binding_count");
    draft->max_distance = value_field(L, "max_distance");
    READ_LIST(L, "params", draft->params, read_param);
    READ_LIST(L, "places", draft->places, read_index);
    READ_LIST(L, "emitters", draft->emitters, read_emitter);
    luaL_argcheck(L, draft->params.count <= MOTE_MAX_PARAMS, 3, "too many params");

    push_list(L, "emitters");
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
