/* The programs of an effect's draft, which the driver may still be compiling when `effect_draft` returns. */
#include "runtime/script/native/binding.h"

/* Whether `effect_finish` has nothing left to wait for. */
static int effect_ready(lua_State *L) {
    MoteWorld *world = enter_world(L);
    const MoteDefinition *draft = &check_effect(L)->draft;
    bool ready = true;
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        ready = mote_pending_poll(&world->gpu, &draft->emitters.items[i].pipeline.pending) && ready;
    }
    mote_context_leave();
    lua_pushboolean(L, ready);
    return 1;
}

/* On failure it gives the reason, and the emitter's number. */
static int effect_finish(lua_State *L) {
    MoteWorld *world = enter_world(L);
    const MoteDefinition *draft = &check_effect(L)->draft;
    for (uint32_t i = 0; i < draft->emitters.count; i++) {
        if (mote_pending_finish(&world->gpu, &draft->emitters.items[i].pipeline.pending) == MOTE_OK) continue;
        mote_context_leave();
        lua_pushstring(L, mote_failure());
        lua_pushinteger(L, i + 1);
        return 2;
    }
    return leave_gl(L, MOTE_OK);
}

const luaL_Reg program_methods[] = {{"effect_ready", effect_ready}, {"effect_finish", effect_finish}, {NULL, NULL}};
