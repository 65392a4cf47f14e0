/* The programs and textures of an effect's draft, which may still be loading when `effect_draft` returns. */
#include "runtime/script/native/binding.h"

/* Whether `effect_finish` has nothing left to wait for. */
static int effect_ready(lua_State *L) {
    MoteWorld *world = enter_world(L);
    const MoteDefinition *draft = &check_effect(L)->draft;
    bool ready = true;
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        const MotePipeline *pipeline = &draft->emitters.items[i].pipeline;
        MoteTexture *const textures[] = {pipeline->texture, pipeline->trail_texture, pipeline->normal_map};
        for (size_t n = 0; n < MOTE_COUNT(textures); n++) ready = mote_texture_poll(&world->gpu, textures[n]) && ready;
        ready = mote_pending_poll(&world->gpu, &pipeline->pending) && ready;
    }
    mote_context_leave();
    lua_pushboolean(L, ready);
    return 1;
}

/* Gives the field whose texture has failed, or null. */
static const char *finish_textures(const MotePipeline *pipeline) {
    if (mote_texture_finish(pipeline->texture) != MOTE_OK) return "texture";
    if (mote_texture_finish(pipeline->trail_texture) != MOTE_OK) return "trail";
    return mote_texture_finish(pipeline->normal_map) != MOTE_OK ? "normal_map" : NULL;
}

/* On failure it gives what `effect_draft` does. */
static int effect_finish(lua_State *L) {
    MoteWorld *world = enter_world(L);
    const MoteDefinition *draft = &check_effect(L)->draft;
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        MotePipeline *pipeline = &draft->emitters.items[i].pipeline;
        const char *bad_texture = finish_textures(pipeline);
        if (!bad_texture && mote_pipeline_finish(&world->gpu, pipeline) == MOTE_OK) continue;
        mote_context_leave();
        lua_pushstring(L, mote_failure());
        lua_pushinteger(L, i + 1);
        lua_pushstring(L, bad_texture);
        return 3;
    }
    return leave_gl(L, MOTE_OK);
}

/* From now on a load also waits for the kernel that a world's own forces and colliders need. */
static int preload_physics(lua_State *L) {
    enter_world(L)->shared.preloads_physics = true;
    return 0;
}

const luaL_Reg program_methods[] = {{"preload_physics", preload_physics},
                                    {"effect_ready", effect_ready},
                                    {"effect_finish", effect_finish},
                                    {NULL, NULL}};
