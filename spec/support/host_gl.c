/* Plays a game's part for the specs: binds a framebuffer of its own in the current context, and reads it back. */
#include "spec/support/host_gl.h"

static GLuint framebuffers[2], renderbuffers[4], depth_texture;
static int side;

static void attach(GLuint renderbuffer, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

/* As a game's might, it asks for comparisons, and for mipmaps that it lacks. */
static void attach_depth_texture(GLenum attachment, GLenum format, int samples) {
    glGenTextures(1, &depth_texture);
    glBindTexture(samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, depth_texture);
    if (samples) {
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, format, side, side, GL_TRUE);
    } else {
        bool stencil = attachment == GL_DEPTH_STENCIL_ATTACHMENT;
        if (is_es()) {
            glTexStorage2D(GL_TEXTURE_2D, 1, format, side, side);
        } else {
            glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, side, side, 0,
                         stencil ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT, stencil ? GL_UNSIGNED_INT_24_8 : GL_FLOAT,
                         NULL);
        }
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                           depth_texture, 0);
}

static void attach_depth(lua_State *L, int samples) {
    static const char *const names[] = {"16", "24", "32f", "24+8", "32f+8", NULL};
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
                                     GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
    GLenum format = formats[luaL_checkoption(L, 5, "24", names)];
    bool stencil = format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8;
    GLenum attachment = stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    if (lua_toboolean(L, 6) && !(samples && is_es())) {
        attach_depth_texture(attachment, format, samples);
    } else {
        attach(renderbuffers[2], attachment, format, samples);
    }
    glClearBufferfv(GL_DEPTH, 0, (float[]){(float)luaL_checknumber(L, 4)});
}

/* bind(side, format, samples, depth, depth_format, is_texture): black, and with a depth buffer at that value unless it
 * is nil. It gives the framebuffer, and the depth texture. OpenGL ES 3.0 has no multisampled textures. */
static int host_bind(lua_State *L) {
    static const char *const names[] = {"rgba8", "srgb8", "rgba16f", NULL};
    static const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F};
    side = (int)luaL_checkinteger(L, 1);
    GLenum format = formats[luaL_checkoption(L, 2, NULL, names)];
    int samples = (int)luaL_checkinteger(L, 3);
    if (!load_gl()) return luaL_error(L, "no context is current");
    depth_texture = 0;
    glGenFramebuffers(2, framebuffers);
    glGenRenderbuffers(4, renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
    attach(renderbuffers[0], GL_COLOR_ATTACHMENT0, format, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
    attach(renderbuffers[1], GL_COLOR_ATTACHMENT0, format, samples);
    if (!lua_isnoneornil(L, 4)) attach_depth(L, samples);
    glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    glViewport(0, 0, side, side);
    lua_pushinteger(L, framebuffers[0]);
    lua_pushinteger(L, depth_texture);
    return 2;
}

/* use(framebuffer) */
static int host_use(lua_State *L) {
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)luaL_checkinteger(L, 1));
    return 0;
}

/* Gives the bound framebuffer a second draw buffer, whose red is a quarter. */
static int host_add_buffer(lua_State *L) {
    (void)L;
    attach(renderbuffers[3], GL_COLOR_ATTACHMENT1, GL_RGBA16F, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (float[]){0.25F, 0, 0, 1});
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    return 0;
}

/* wall(depth, x, width): in those columns of the bound framebuffer, which it makes black. */
static int host_wall(lua_State *L) {
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)luaL_checkinteger(L, 2), 0, (int)luaL_checkinteger(L, 3), 4096);
    glClearBufferfv(GL_DEPTH, 0, (float[]){(float)luaL_checknumber(L, 1)});
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    return 0;
}

/* depth(x, y): of a framebuffer with one sample. On OpenGL ES it takes NV_read_depth. */
static int host_depth(lua_State *L) {
    GLuint depth = 0;
    glReadPixels((int)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2), 1, 1, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 &depth);
    lua_pushnumber(L, (double)depth / UINT32_MAX);
    return 1;
}

static int host_viewport(lua_State *L) {
    glViewport((int)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2), (int)luaL_checkinteger(L, 3),
               (int)luaL_checkinteger(L, 4));
    return 0;
}

/* OpenGL ES gives all four channels, and gives floats only from floats. */
static void read_bound_reds(GLenum attachment, int x, int y, int width, int height, float *reds) {
    if (!is_es()) {
        glReadPixels(x, y, width, height, GL_RED, GL_FLOAT, reds);
        return;
    }
    GLint type = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE,
                                          &type);
    for (int i = 0; i < width * height; i++) {
        union {
            float floats[4];
            GLubyte bytes[4];
        } pixel = {{-1}};
        glReadPixels(x + i % width, y + i / width, 1, 1, GL_RGBA, type == GL_FLOAT ? GL_FLOAT : GL_UNSIGNED_BYTE,
                     &pixel);
        reds[i] = type == GL_FLOAT ? pixel.floats[0] : (float)pixel.bytes[0] / UINT8_MAX;
    }
}

/* From whatever is bound for drawing. A window is read as it is, and any other through one with a single sample. */
static void read_reds(int x, int y, int width, int height, float *reds) {
    GLint drawn = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn);
    if (!is_es()) glDisable(GL_FRAMEBUFFER_SRGB);
    if (drawn) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
        glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[1]);
    }
    read_bound_reds(drawn ? GL_COLOR_ATTACHMENT0 : GL_BACK, x, y, width, height, reds);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)drawn);
}

/* red(x, y): the stored value, from the bottom left. */
static int host_red(lua_State *L) {
    float red = -1;
    read_reds((int)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2), 1, 1, &red);
    lua_pushnumber(L, red);
    return 1;
}

/* All of them, as a list. */
static int host_reds(lua_State *L) {
    float *reds = lua_newuserdatauv(L, sizeof *reds * (size_t)side * (size_t)side, 0);
    read_reds(0, 0, side, side, reds);
    lua_newtable(L);
    for (int i = 0; i < side * side; i++) {
        lua_pushnumber(L, reds[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* Gives the first GL error that is pending. */
static int host_release(lua_State *L) {
    lua_pushinteger(L, glGetError());
    glDeleteFramebuffers(2, framebuffers);
    glDeleteRenderbuffers(4, renderbuffers);
    glDeleteTextures(1, &depth_texture);
    return 1;
}

static int host_binary_formats(lua_State *L) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    lua_pushinteger(L, count);
    return 1;
}

__attribute__((visibility("default"))) int luaopen_host_gl(lua_State *L) {
    static const luaL_Reg functions[] = {{"bind", host_bind}, {"viewport", host_viewport},
                                         {"red", host_red},   {"release", host_release},
                                         {"use", host_use},   {"add_buffer", host_add_buffer},
                                         {"wall", host_wall}, {"depth", host_depth},
                                         {"reds", host_reds}, {"binary_formats", host_binary_formats},
                                         {NULL, NULL}};
    lua_newtable(L);
    const luaL_Reg *const all[] = {functions, context_functions, dirty_state_functions, state_functions,
                                   texture_functions};
    for (size_t i = 0; i < COUNT(all); i++) luaL_setfuncs(L, all[i], 0);
    return 1;
}
