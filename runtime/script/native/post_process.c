#include "runtime/script/native/post_process.h"

#include "runtime/gpu/render/post_process.h"

const MoteSurface *check_post_processed(lua_State *L, int index) {
    static const char *const tone_maps[] = {
        [TONE_MAP_NONE] = "none",
        [TONE_MAP_BLEACH] = "bleach",
        [TONE_MAP_FILMIC] = "filmic",
        [TONE_MAP_REINHARD] = "reinhard",
        NULL,
    };
    MotePostProcess post_process = {.exposure = (float)number_field(L, index + 1, "exposure"),
                                    .bloom = (float)number_field(L, index + 1, "bloom")};
    lua_getfield(L, index + 1, "tone_map");
    post_process.tone_map = (uint32_t)luaL_checkoption(L, -1, NULL, tone_maps);
    lua_pop(L, 1);
    const MoteSurface *processed = NULL;
    leave_gl(L, mote_target_post_process(check_target(L, index), post_process, &processed));
    return processed;
}
