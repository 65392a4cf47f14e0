/* Plays a game's part for the specs: binds a framebuffer of its own in the current context, and reads it back. */
#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <lauxlib.h>

static GLuint framebuffers[2], renderbuffers[3];
static int side;

static void attach(GLuint renderbuffer, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

/* bind(side, format, samples, depth): black, and with a depth buffer at that value unless it is nil. */
static int host_bind(lua_State *L) {
    static const char *const names[] = {"rgba8", "srgb8", "rgba16f", NULL};
    static const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F};
    side = (int)luaL_checkinteger(L, 1);
    GLenum format = formats[luaL_checkoption(L, 2, NULL, names)];
    int samples = (int)luaL_checkinteger(L, 3);
    if (!gladLoadGL((GLADloadfunc)eglGetProcAddress)) return luaL_error(L, "no context is current");
    glGenFramebuffers(2, framebuffers);
    glGenRenderbuffers(3, renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[1]);
    attach(renderbuffers[0], GL_COLOR_ATTACHMENT0, format, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
    attach(renderbuffers[1], GL_COLOR_ATTACHMENT0, format, samples);
    if (!lua_isnoneornil(L, 4)) {
        attach(renderbuffers[2], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
        glClearBufferfv(GL_DEPTH, 0, (float[]){(float)luaL_checknumber(L, 4)});
    }
    glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    glViewport(0, 0, side, side);
    return 0;
}

static int host_viewport(lua_State *L) {
    glViewport((int)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2), (int)luaL_checkinteger(L, 3),
               (int)luaL_checkinteger(L, 4));
    return 0;
}

/* red(x, y): the stored value, from the bottom left. It reads whatever is bound for drawing. */
static int host_red(lua_State *L) {
    GLint drawn = 0;
    float pixel[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[1]);
    glReadPixels((int)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2), 1, 1, GL_RGBA, GL_FLOAT, pixel);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)drawn);
    lua_pushnumber(L, pixel[0]);
    return 1;
}

/* Gives the first GL error that is pending. */
static int host_release(lua_State *L) {
    lua_pushinteger(L, glGetError());
    glDeleteFramebuffers(2, framebuffers);
    glDeleteRenderbuffers(3, renderbuffers);
    return 1;
}

__attribute__((visibility("default"))) int luaopen_host_gl(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"bind", host_bind}, {"viewport", host_viewport}, {"red", host_red}, {"release", host_release}, {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}
