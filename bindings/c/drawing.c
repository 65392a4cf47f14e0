#include <string.h>

#include "bindings/c/marshal/call.h"
#include "runtime/assets/image.h"

static const StructMember CAMERA[] = {
    MEMBER(MoteCameraDesc, view, AS_MATRIX),
    MEMBER(MoteCameraDesc, projection, AS_MATRIX),
    MEMBER(MoteCameraDesc, reversed_z, AS_BOOLEAN),
    MEMBER(MoteCameraDesc, zero_to_one, AS_BOOLEAN),
    MEMBER(MoteCameraDesc, position, AS_VECTOR),
    MEMBER(MoteCameraDesc, target, AS_VECTOR),
    MEMBER(MoteCameraDesc, up, AS_VECTOR),
    MEMBER(MoteCameraDesc, fov, AS_DOUBLE),
    MEMBER(MoteCameraDesc, height, AS_DOUBLE),
    MEMBER(MoteCameraDesc, width, AS_DOUBLE),
    MEMBER_NAMED("near", MoteCameraDesc, near_plane, AS_DOUBLE),
    MEMBER_NAMED("far", MoteCameraDesc, far_plane, AS_DOUBLE),
    MEMBER(MoteCameraDesc, y_down, AS_BOOLEAN),
    MEMBER_NAMED("view", MoteCameraDesc, precise_view, AS_PRECISE_MATRIX),
    END_OF(MoteCameraDesc),
};

static const StructMember SURFACE[] = {
    MEMBER(MoteSurfaceDesc, target, AS_ID),
    MEMBER_NAMED("id", MoteSurfaceDesc, framebuffer, AS_UINT32),
    MEMBER(MoteSurfaceDesc, x, AS_INT),
    MEMBER(MoteSurfaceDesc, y, AS_INT),
    MEMBER(MoteSurfaceDesc, width, AS_INT),
    MEMBER(MoteSurfaceDesc, height, AS_INT),
    MEMBER(MoteSurfaceDesc, depth_texture, AS_UINT32),
    MEMBER(MoteSurfaceDesc, encoding, AS_STRING),
    MEMBER(MoteSurfaceDesc, resolution, AS_DOUBLE),
    MEMBER(MoteSurfaceDesc, groups, AS_STRINGS),
    MEMBER(MoteSurfaceDesc, layers, AS_RANGE_POINTER),
    END_OF(MoteSurfaceDesc),
};

static const StructMember FOG[] = {
    MEMBER(MoteFogDesc, color, AS_COLOR),
    MEMBER(MoteFogDesc, density, AS_DOUBLE),
    MEMBER(MoteFogDesc, from, AS_DOUBLE),
    MEMBER(MoteFogDesc, to, AS_DOUBLE),
    END_OF(MoteFogDesc),
};

static const StructMember TEXTURE[] = {
    MEMBER(MoteTextureDesc, encoding, AS_STRING),
    MEMBER(MoteTextureDesc, flip, AS_BOOLEAN),
    MEMBER(MoteTextureDesc, premultiplied, AS_BOOLEAN),
    MEMBER(MoteTextureDesc, unchanging, AS_BOOLEAN),
    END_OF(MoteTextureDesc),
};

static const StructMember TARGET[] = {
    MEMBER(MoteTargetDesc, width, AS_INT),
    MEMBER(MoteTargetDesc, height, AS_INT),
    MEMBER(MoteTargetDesc, format, AS_STRING),
    END_OF(MoteTargetDesc),
};

static const StructMember PICTURE[] = {
    MEMBER(MotePictureDesc, bloom, AS_DOUBLE),
    MEMBER(MotePictureDesc, exposure, AS_DOUBLE),
    MEMBER(MotePictureDesc, tone_map, AS_STRING),
    MEMBER(MotePictureDesc, blend_space, AS_STRING),
    END_OF(MotePictureDesc),
};

MoteResult mote_draw(MoteWorldId world, const MoteCameraDesc *camera, const MoteSurfaceDesc *surface) {
    return CALL(world, world, "draw", STRUCT(CAMERA, camera), STRUCT(SURFACE, surface));
}

MoteResult mote_set_fog(MoteWorldId world, const MoteFogDesc *desc) {
    return CALL(world, world, "set_fog", STRUCT(FOG, desc));
}

MoteResult mote_set_texture(MoteWorldId world, const char *name, uint32_t texture, const MoteTextureDesc *desc) {
    double number = texture;
    return CALL(world, world, "set_texture", STRING(name), NUMBER(number), STRUCT(TEXTURE, desc));
}

MoteResult mote_make_target(MoteWorldId world, const MoteTargetDesc *desc, MoteTargetId *target) {
    return CALL(world, world, "target", STRUCT(TARGET, desc), TO(take_id, target));
}

static void take_pixels(lua_State *L, const Call *call, const Part *part) {
    const MoteImage *image = lua_touserdata(L, -1);
    size_t size = 4 * (size_t)image->width * (size_t)image->height;
    if (*(const size_t *)part->in < size)
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "%s: the picture needs %I bytes", call->function, (lua_Integer)size);
    memcpy(part->out, image->pixels, size);
}

MoteResult mote_read_target(MoteTargetId target, const MotePictureDesc *desc, uint8_t *pixels, size_t size) {
    return CALL(target, target, "pixels", STRUCT(PICTURE, desc),
                {.is_result = true, .carry = take_pixels, .what = "pixels", .out = pixels, .in = &size});
}

MoteResult mote_save_target(MoteTargetId target, const MotePictureDesc *desc, const char *path) {
    return CALL(target, target, "save", STRUCT(PICTURE, desc), STRING(path));
}
