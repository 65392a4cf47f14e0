#include "bindings/editor/ui/imgui_renderer.h"

#include "bindings/viewer/vertices.h"
#include "runtime/gpu/programs/programs.h"
#include "runtime/script/native/post_process.h"

#define IMGUI_RENDERER_TYPE "mote.painter"

struct ImguiRenderer {
    MoteGpu gpu;
    MoteProgram *program;
    Vertices vertices;
    GLuint font, picture;
    GLuint view;     /* a target's */
    bool view_plain; /* whether that holds sRGB values, and not linear light */
    int width, height;
    bool is_open;
};

static ImguiRenderer *check_imgui_renderer(lua_State *L) { return luaL_checkudata(L, 1, IMGUI_RENDERER_TYPE); }

static ImguiRendererTexture upload(GLuint *texture, const uint8_t *pixels, int width, int height, bool shrinks) {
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

ImguiRendererTexture imgui_renderer_set_font(ImguiRenderer *imgui_renderer, const uint8_t *pixels, int width,
                                             int height) {
    return upload(&imgui_renderer->font, pixels, width, height, false);
}

/* It holds one picture at a time. */
static int imgui_renderer_picture(lua_State *L) {
    const MoteImage *image = luaL_checkudata(L, 2, IMAGE_TYPE);
    lua_pushinteger(L, upload(&check_imgui_renderer(L)->picture, image->pixels, image->width, image->height, true));
    return 1;
}

static int imgui_renderer_view(lua_State *L) {
    const MoteSurface *surface = check_post_processed(L, 2);
    check_imgui_renderer(L)->view = surface->color_texture;
    check_imgui_renderer(L)->view_plain = surface->gamma_space;
    return 0;
}

static int imgui_renderer_close(lua_State *L) {
    ImguiRenderer *imgui_renderer = check_imgui_renderer(L);
    if (imgui_renderer->is_open && mote_context_enter(&imgui_renderer->gpu.context) == MOTE_OK) {
        vertices_close(&imgui_renderer->vertices);
        glDeleteTextures(1, &imgui_renderer->font);
        glDeleteTextures(1, &imgui_renderer->picture);
        mote_program_release(&imgui_renderer->gpu, imgui_renderer->program);
        mote_programs_close(&imgui_renderer->gpu);
        mote_gpu_close(&imgui_renderer->gpu);
    }
    imgui_renderer->is_open = false;
    mote_context_leave();
    return 0;
}

ImguiRenderer *imgui_renderer_push(lua_State *L) {
    static const luaL_Reg methods[] = {{"picture", imgui_renderer_picture},
                                       {"view", imgui_renderer_view},
                                       {"close", imgui_renderer_close},
                                       {NULL, NULL}};
    define_type(L, IMGUI_RENDERER_TYPE, methods, imgui_renderer_close);
    ImguiRenderer *imgui_renderer = lua_newuserdatauv(L, sizeof *imgui_renderer, 0);
    *imgui_renderer = (ImguiRenderer){0};
    luaL_setmetatable(L, IMGUI_RENDERER_TYPE);
    MoteStatus status = mote_gpu_open(&imgui_renderer->gpu, MOTE_BACKEND_AUTO);
    imgui_renderer->is_open = imgui_renderer->gpu.context.handle != NULL;
    if (status == MOTE_OK) {
        vertices_open(&imgui_renderer->vertices, 0);
        MoteProgramDescription recipe = {"window/interface", "window/interface"};
        status = mote_program_acquire(&imgui_renderer->gpu, recipe, &imgui_renderer->program);
    }
    leave_gl(L, status);
    return imgui_renderer;
}

void imgui_renderer_begin(ImguiRenderer *imgui_renderer, lua_State *L, int target, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, lua_isnoneornil(L, target) ? 0 : check_target(L, target)->surface.framebuffer);
    imgui_renderer->width = width;
    imgui_renderer->height = height;
    glViewport(0, 0, width, height);
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void imgui_renderer_send(const ImguiRenderer *imgui_renderer, const void *vertices, size_t vertex_bytes,
                         const void *indices, size_t index_bytes) {
    vertices_send(&imgui_renderer->vertices, vertices, vertex_bytes, indices, index_bytes);
}

void imgui_renderer_draw(const ImguiRenderer *imgui_renderer, ImguiRendererPiece piece) {
    if (piece.right <= piece.left || piece.bottom <= piece.top) return;
    glScissor(piece.left, imgui_renderer->height - piece.bottom, piece.right - piece.left, piece.bottom - piece.top);
    glBindTexture(GL_TEXTURE_2D, piece.texture == IMGUI_RENDERER_VIEW ? imgui_renderer->view : piece.texture);
    bool is_light = piece.texture == IMGUI_RENDERER_VIEW && !imgui_renderer->view_plain;
    mote_program_use(imgui_renderer->program,
                     (MoteWork){(uint32_t)imgui_renderer->width, (uint32_t)imgui_renderer->height, is_light});
    vertices_start_at(piece.first_vertex);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    const void *first = (const void *)(piece.first_index * sizeof(uint16_t));
    glDrawElements(GL_TRIANGLES, (GLsizei)piece.indices, GL_UNSIGNED_SHORT, first);
}

void imgui_renderer_end(void) {
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
