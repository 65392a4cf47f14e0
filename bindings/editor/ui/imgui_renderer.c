#include "bindings/editor/ui/imgui_renderer.h"

#include "runtime/script/native/post_process.h"
#include "runtime/gpu/programs/programs.h"
#include "runtime/gpu/gl/stream.h"

#define PAINTER_TYPE "mote.painter"

struct Painter {
    MoteGpu gpu;
    MoteProgram *program;
    GLuint font, picture;
    GLuint view;     /* a target's */
    bool view_plain; /* whether that holds sRGB values, and not linear light */
    int width, height;
    bool is_open;
};

static Painter *check_painter(lua_State *L) { return luaL_checkudata(L, 1, PAINTER_TYPE); }

static PainterTexture upload(GLuint *texture, const uint8_t *pixels, int width, int height, bool shrinks) {
    if (!*texture) glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinks ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (shrinks) glGenerateMipmap(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, 0);
    return *texture;
}

PainterTexture painter_set_font(Painter *painter, const uint8_t *pixels, int width, int height) {
    return upload(&painter->font, pixels, width, height, false);
}

/* It holds one picture at a time. */
static int painter_picture(lua_State *L) {
    const MoteImage *image = luaL_checkudata(L, 2, IMAGE_TYPE);
    lua_pushinteger(L, upload(&check_painter(L)->picture, image->pixels, image->width, image->height, true));
    return 1;
}

static int painter_view(lua_State *L) {
    const MoteSurface *surface = check_graded(L, 2);
    check_painter(L)->view = surface->color_texture;
    check_painter(L)->view_plain = surface->plain;
    return 0;
}

static int painter_close(lua_State *L) {
    Painter *painter = check_painter(L);
    if (painter->is_open && mote_context_enter(&painter->gpu.context) == MOTE_OK) {
        glDeleteTextures(1, &painter->font);
        glDeleteTextures(1, &painter->picture);
        mote_programs_clear(&painter->gpu);
        mote_gpu_close(&painter->gpu);
    }
    painter->is_open = false;
    mote_context_leave();
    return 0;
}

Painter *painter_push(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"picture", painter_picture}, {"view", painter_view}, {"close", painter_close}, {NULL, NULL}};
    define_type(L, PAINTER_TYPE, methods, painter_close);
    Painter *painter = lua_newuserdatauv(L, sizeof *painter, 0);
    *painter = (Painter){0};
    luaL_setmetatable(L, PAINTER_TYPE);
    MoteStatus status = mote_gpu_open(&painter->gpu);
    painter->is_open = painter->gpu.context.handle != NULL;
    if (status == MOTE_OK) {
        MoteProgramRecipe recipe = {.name = "window/interface", .draws = true};
        status = mote_program_acquire(&painter->gpu, recipe, &painter->program);
    }
    leave_gl(L, status);
    return painter;
}

void painter_begin(Painter *painter, lua_State *L, int target, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, lua_isnoneornil(L, target) ? 0 : check_target(L, target)->surface.framebuffer);
    painter->width = width;
    painter->height = height;
    mote_stream_tidy(&painter->gpu);
    glViewport(0, 0, width, height);
    glBindVertexArray(painter->gpu.vertex_array);
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

int painter_send(Painter *painter, const void *vertices, size_t vertex_bytes, const void *indices, size_t index_bytes) {
    return mote_stream_bind(&painter->gpu, vertices, vertex_bytes, BINDING_LISTS) == MOTE_OK &&
           mote_stream_bind(&painter->gpu, indices, index_bytes, BINDING_JOBS) == MOTE_OK;
}

void painter_draw(const Painter *painter, PainterPiece piece) {
    if (piece.right <= piece.left || piece.bottom <= piece.top) return;
    glScissor(piece.left, painter->height - piece.bottom, piece.right - piece.left, piece.bottom - piece.top);
    glBindTexture(GL_TEXTURE_2D, piece.texture == PAINTER_VIEW ? painter->view : piece.texture);
    uint32_t size = (uint32_t)painter->width | (uint32_t)painter->height << 16;
    mote_program_use(painter->program, size, piece.first_vertex, piece.texture == PAINTER_VIEW && !painter->view_plain);
    glDrawArrays(GL_TRIANGLES, (GLint)piece.first_index, (GLsizei)piece.indices);
}

void painter_end(void) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
