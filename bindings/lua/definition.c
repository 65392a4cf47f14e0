/* Effects. The plan that runtime/effect/plan.lua makes is read into a draft, which is then committed or discarded. */
#include "bindings/lua/binding.h"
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

static void read_emitter(lua_State *L, MoteEmitterDefinition *emitter) {
    *emitter = (MoteEmitterDefinition){
        .was = index_field(L, "was"),
        .name_hash = (uint32_t)number_field(L, -1, "name_hash"),
        .active = boolean_field(L, -1, "active"),
        .loop = boolean_field(L, -1, "loop"),
        .local = boolean_field(L, -1, "is_local"),
        .flat = boolean_field(L, -1, "flat"),
        .needs_short_steps = boolean_field(L, -1, "needs_short_steps"),
        .layer = number_field(L, -1, "layer"),
        .rate = value_field(L, "rate"),
        .rate_per_meter = value_field(L, "rate_per_meter"),
        .delay = value_field(L, "delay"),
        .duration = value_field(L, "duration"),
        .prewarm = value_field(L, "prewarm"),
        .capacity = value_field(L, "capacity"),
        .lifetime_column = index_field(L, "lifetime_column"),
        .kit.blend = (MoteBlend)index_field(L, "blend"),
        .kit.columns = (uint32_t)index_field(L, "columns"),
        .kit.widest = (float)number_field(L, -1, "widest"),
    };
    double kept[KEPT_COUNT * 2] = {0};
    numbers_field(L, -1, "kept", kept, KEPT_COUNT * 2);
    for (uint32_t i = 0; i < KEPT_COUNT * 2; i++) emitter->kept[i / 2][i % 2] = (float)fmin(kept[i], ENDLESS);
    READ_LIST(L, "bursts", emitter->bursts, read_burst);
    READ_LIST(L, "lifetimes", emitter->lifetimes, read_value);
    READ_LIST(L, "frames", emitter->frames, read_index);
    READ_LIST(L, "params", emitter->params, read_index);
    emitter->kit.row_bytes = mote_row_bytes(emitter);
}

/* The strings that these point into are held by the plan. */
static const char *string_field(lua_State *L, const char *name, size_t *length) {
    lua_getfield(L, -1, name);
    const char *text = luaL_checklstring(L, -1, length);
    lua_pop(L, 1);
    return text;
}

static MoteStatus acquire_texture(lua_State *L, MoteGpu *gpu, MoteKit *kit) {
    MoteStatus status = MOTE_OK;
    if (lua_getfield(L, -1, "texture") == LUA_TTABLE) {
        MoteTextureKey key = {
            .serial = (uint32_t)index_field(L, "serial"),
            .columns = (uint32_t)index_field(L, "columns"),
            .rows = (uint32_t)index_field(L, "rows"),
            .premultiplied = kit->blend == MOTE_BLEND_PREMULTIPLIED,
            .nearest = boolean_field(L, -1, "nearest"),
        };
        size_t length = 0;
        const char *bytes = string_field(L, "bytes", &length);
        status = mote_texture_acquire(gpu, key, bytes, length, &kit->texture);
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
    return mote_kit_build(&world->gpu, kit, parts, world->options.splat_limit);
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
    return 0;
}

/* On failure it gives the reason, the emitter's number, and whether its texture is to blame. */
static int effect_draft(lua_State *L) {
    MoteWorld *world = enter_world(L);
    MoteDefinition *draft = &check_effect(L)->draft;
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
    mote_definition_free(&world->gpu, draft);
    draft->binding_count = (uint32_t)index_field(L, "binding_count");
    READ_LIST(L, "params", draft->params, read_param);
    READ_LIST(L, "emitters", draft->emitters, read_emitter);
    luaL_argcheck(L, draft->params.count <= MOTE_MAX_PARAMS, 3, "too many params");

    push_list(L, "emitters");
    for (uint32_t i = 0; i < draft->emitters.count; i++, lua_pop(L, 1)) {
        lua_geti(L, -1, i + 1);
        MoteKit *kit = &draft->emitters.items[i].kit;
        bool bad_texture = acquire_texture(L, &world->gpu, kit) != MOTE_OK;
        if (!bad_texture && build_kit(L, world, kit) == MOTE_OK) continue;
        lua_pushstring(L, mote_failure());
        lua_pushinteger(L, i + 1);
        lua_pushboolean(L, bad_texture);
        return 3;
    }
    return 0;
}

static int effect_discard(lua_State *L) {
    MoteWorld *world = enter_world(L);
    mote_definition_free(&world->gpu, &check_effect(L)->draft);
    return 0;
}

static int effect_commit(lua_State *L) {
    MoteWorld *world = enter_world(L);
    return raise_on_error(L, mote_effect_commit(world, check_effect(L)));
}

const luaL_Reg definition_methods[] = {
    {"effect", effect_new},           {"effect_destroy", effect_destroy},
    {"effect_draft", effect_draft},   {"effect_discard", effect_discard},
    {"effect_commit", effect_commit}, {NULL, NULL},
};
