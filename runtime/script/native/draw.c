/* `world:draw`, with its camera and its surface. */
#include "runtime/scene/view/draw.h"

#include "runtime/script/native/binding.h"

static bool floats_field(lua_State *L, int index, const char *name, float *floats, int count) {
    double numbers[16];
    if (!numbers_field(L, index, name, numbers, count)) return false;
    for (int i = 0; i < count; i++) floats[i] = (float)numbers[i];
    return true;
}

static MoteCamera check_camera(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    MoteCamera camera = {
        .fov = (float)number_field(L, index, "fov"),
        .width = (float)number_field(L, index, "width"),
        .height = (float)number_field(L, index, "height"),
        .near = (float)number_field(L, index, "near"),
        .far = (float)number_field(L, index, "far"),
        .y_down = boolean_field(L, index, "y_down"),
        .flips_x = boolean_field(L, index, "flips_x"),
        .flips_y = boolean_field(L, index, "flips_y"),
        .reversed_z = boolean_field(L, index, "reversed_z"),
        .zero_to_one = boolean_field(L, index, "zero_to_one"),
    };
    numbers_field(L, index, "position", camera.position, 3);
    floats_field(L, index, "forward", camera.forward, 3);
    floats_field(L, index, "up", camera.up, 3);
    camera.has_matrix = floats_field(L, index, "to_clip", camera.to_clip, 16);
    return camera;
}

static MoteHostFramebuffer check_framebuffer(lua_State *L, int index) {
    static const char *const encodings[] = {
        [MOTE_ENCODING_AUTO] = "auto", [MOTE_ENCODING_LINEAR] = "linear", [MOTE_ENCODING_SRGB] = "srgb", NULL};
    MoteHostFramebuffer host = {0};
    if (lua_isnoneornil(L, index)) return host;
    double viewport[4] = {0};
    host.has_viewport = numbers_field(L, index, "viewport", viewport, 4);
    for (int i = 0; i < 4; i++) host.viewport[i] = (GLint)viewport[i];
    host.has_name = boolean_field(L, index, "id");
    host.name = (GLuint)number_field(L, index, "id");
    host.depth_texture = (GLuint)number_field(L, index, "depth_texture");
    lua_getfield(L, index, "encoding");
    host.encoding = (MoteEncoding)luaL_checkoption(L, -1, NULL, encodings);
    lua_pop(L, 1);
    return host;
}

static int world_draw(lua_State *L) {
    MoteCamera camera = check_camera(L, 2);
    MoteDrawOptions options = {
        .resolution = (float)luaL_optnumber(L, 4, 1),
        .selection = {(uint64_t)luaL_optinteger(L, 5, -1), luaL_optnumber(L, 6, -INFINITY),
                      luaL_optnumber(L, 7, INFINITY)},
    };
    if (!lua_isuserdata(L, 3)) {
        MoteHostFramebuffer host = check_framebuffer(L, 3);
        return leave_gl(L, mote_world_draw_to_host(enter_world(L), &camera, &host, &options));
    }
    MoteTarget *target = check_target(L, 3);
    if (target->context.handle != check_world(L)->gpu.context.handle) {
        return raise_message(L, "this target was made under another OpenGL context than the world");
    }
    return leave_gl(L, mote_world_draw(enter_world(L), &camera, &target->surface, &options));
}

const luaL_Reg draw_methods[] = {{"draw", world_draw}, {NULL, NULL}};
