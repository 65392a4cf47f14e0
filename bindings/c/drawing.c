#include <string.h>

#include "bindings/c/marshal/call.h"
#include "runtime/assets/image.h"

static const Field CAMERA[] = {
    FIELD(MoteCameraDesc, view, AS_MATRIX),
    FIELD(MoteCameraDesc, projection, AS_MATRIX),
    FIELD(MoteCameraDesc, reversed_z, AS_BOOLEAN),
    FIELD(MoteCameraDesc, zero_to_one, AS_BOOLEAN),
    FIELD(MoteCameraDesc, position, AS_VECTOR),
    FIELD(MoteCameraDesc, target, AS_VECTOR),
    FIELD(MoteCameraDesc, up, AS_VECTOR),
    FIELD(MoteCameraDesc, fov, AS_DOUBLE),
    FIELD(MoteCameraDesc, height, AS_DOUBLE),
    FIELD(MoteCameraDesc, width, AS_DOUBLE),
    FIELD_NAMED("near", MoteCameraDesc, near_plane, AS_DOUBLE),
    FIELD_NAMED("far", MoteCameraDesc, far_plane, AS_DOUBLE),
    FIELD(MoteCameraDesc, y_down, AS_BOOLEAN),
    FIELD_NAMED("view", MoteCameraDesc, precise_view, AS_PRECISE_MATRIX),
    END_OF(MoteCameraDesc),
};

static const Field SURFACE[] = {
    FIELD(MoteSurfaceDesc, target, AS_ID),
    FIELD_NAMED("id", MoteSurfaceDesc, framebuffer, AS_UINT32),
    FIELD(MoteSurfaceDesc, x, AS_INT),
    FIELD(MoteSurfaceDesc, y, AS_INT),
    FIELD(MoteSurfaceDesc, width, AS_INT),
    FIELD(MoteSurfaceDesc, height, AS_INT),
    FIELD(MoteSurfaceDesc, depth_texture, AS_UINT32),
    FIELD(MoteSurfaceDesc, encoding, AS_STRING),
    END_OF(MoteSurfaceDesc),
};

static const Field TARGET[] = {
    FIELD(MoteTargetDesc, width, AS_INT),
    FIELD(MoteTargetDesc, height, AS_INT),
    FIELD(MoteTargetDesc, format, AS_STRING),
    END_OF(MoteTargetDesc),
};

static const Field PICTURE[] = {
    FIELD(MotePictureDesc, bloom, AS_DOUBLE),
    FIELD(MotePictureDesc, exposure, AS_DOUBLE),
    FIELD(MotePictureDesc, tone_map, AS_STRING),
    FIELD(MotePictureDesc, blend_space, AS_STRING),
    END_OF(MotePictureDesc),
};

MoteResult mote_draw(MoteWorldId world, const MoteCameraDesc *camera, const MoteSurfaceDesc *surface) {
    return CALL(world, world, "draw", RECORD(CAMERA, camera), RECORD(SURFACE, surface));
}

MoteResult mote_make_target(MoteWorldId world, const MoteTargetDesc *desc, MoteTargetId *target) {
    return CALL(world, world, "target", RECORD(TARGET, desc), TO(take_id, target));
}

static void take_pixels(lua_State *L, const Call *call, const Part *part) {
    const MoteImage *image = lua_touserdata(L, -1);
    size_t size = 4 * (size_t)image->width * (size_t)image->height;
    if (*(const size_t *)part->in < size)
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "%s: the picture needs %I bytes", call->function, (lua_Integer)size);
    memcpy(part->out, image->pixels, size);
}

MoteResult mote_read_target(MoteTargetId target, const MotePictureDesc *desc, uint8_t *pixels, size_t size) {
    return CALL(target, target, "pixels", RECORD(PICTURE, desc),
                {.is_result = true, .carry = take_pixels, .what = "pixels", .out = pixels, .in = &size});
}

MoteResult mote_save_target(MoteTargetId target, const MotePictureDesc *desc, const char *path) {
    return CALL(target, target, "save", RECORD(PICTURE, desc), STRING(path));
}
