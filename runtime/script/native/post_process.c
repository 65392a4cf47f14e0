#include "runtime/script/native/post_process.h"

#include "runtime/gpu/render/post_process.h"

const MoteSurface *check_graded(lua_State *L, int index) {
    static const char *const tone_maps[] = {
        [TONE_MAP_NONE] = "none",
        [TONE_MAP_BLEACH] = "bleach",
        [TONE_MAP_FILMIC] = "filmic",
        [TONE_MAP_REINHARD] = "reinhard",
        NULL,
    };
    MoteGrade grade = {.exposure = (float)number_field(L, index + 1, "exposure"),
                       .bloom = (float)number_field(L, index + 1, "bloom")};
    lua_getfield(L, index + 1, "tone_map");
    grade.tone_map = (uint32_t)luaL_checkoption(L, -1, NULL, tone_maps);
    lua_pop(L, 1);
    const MoteSurface *graded = NULL;
    leave_gl(L, mote_target_grade(check_target(L, index), grade, &graded));
    return graded;
}
