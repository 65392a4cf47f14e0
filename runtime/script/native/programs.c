/* The programs and textures of an effect's draft, which may still be loading when `effect_draft` returns. */
#include "runtime/script/native/binding.h"

/* Whether `effect_finish` has nothing left to wait for. */
static int effect_ready(lua_State *L) {
    MoteWorld *world = enter_world(L);
    const MoteDefinition *draft = &check_effect(L)->draft;
    bool ready = true;
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        const MotePipeline *pipeline = &draft->emitters.items[i].pipeline;
        for (int role = 0; role < MOTE_TEXTURE_ROLES; role++)
            ready = mote_texture_poll(&world->gpu, pipeline->textures[role]) && ready;
        ready = mote_pending_poll(&world->gpu, &pipeline->pending) && ready;
    }
    mote_context_leave();
    lua_pushboolean(L, ready);
    return 1;
}

/* Gives the role of a texture that has failed, counted from 1, or else 0. */
static int finish_textures(const MotePipeline *pipeline) {
    for (int role = 0; role < MOTE_TEXTURE_ROLES; role++) {
        if (mote_texture_finish(pipeline->textures[role]) != MOTE_OK) return role + 1;
    }
    return 0;
}

/* On failure it gives what `effect_draft` does. */
static int effect_finish(lua_State *L) {
    MoteWorld *world = enter_world(L);
    const MoteDefinition *draft = &check_effect(L)->draft;
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        MotePipeline *pipeline = &draft->emitters.items[i].pipeline;
        int bad_role = finish_textures(pipeline);
        if (!bad_role && mote_pipeline_finish(&world->gpu, pipeline) == MOTE_OK) continue;
        mote_context_leave();
        lua_pushstring(L, mote_failure());
        lua_pushinteger(L, i + 1);
        lua_pushinteger(L, bad_role);
        return 3;
    }
    return leave_gl(L, MOTE_OK);
}

/* From now on a load also waits for the kernel that a world's own forces and colliders need. */
static int preload_physics(lua_State *L) {
    check_world(L)->shared.preloads_physics = true;
    return 0;
}

/* Each update does this too. */
static int renew_loading_time(lua_State *L) {
    check_world(L)->gpu.loading_deadline = 0;
    return 0;
}

const luaL_Reg program_methods[] = {{"renew_loading_time", renew_loading_time},
                                    {"preload_physics", preload_physics},
                                    {"effect_ready", effect_ready},
                                    {"effect_finish", effect_finish},
                                    {NULL, NULL}};
