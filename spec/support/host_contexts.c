/* A game's own contexts, on the display of the context that is current. */
#include "spec/support/host_gl.h"

enum { WINDOW_SIDE = 32 };

typedef struct Context {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
} Context;

static Context *push_context(lua_State *L, Context context) {
    Context *pushed = lua_newuserdatauv(L, sizeof context, 0);
    *pushed = context;
    return pushed;
}

static int host_current(lua_State *L) {
    push_context(L, (Context){eglGetCurrentDisplay(), eglGetCurrentContext(), eglGetCurrentSurface(EGL_DRAW)});
    return 1;
}

static int host_is_current(lua_State *L) {
    const Context *context = lua_touserdata(L, 1);
    lua_pushboolean(L,
                    eglGetCurrentContext() == context->context && eglGetCurrentSurface(EGL_DRAW) == context->surface);
    return 1;
}

static int host_enter(lua_State *L) {
    const Context *context = lua_touserdata(L, 1);
    if (eglMakeCurrent(context->display, context->surface, context->surface, context->context) && load_gl()) return 0;
    return luaL_error(L, "cannot enter the context: EGL error %d", eglGetError());
}

/* open(is_compatible, has_window): a window is 32 pixels a side, of plain bytes, with depth and stencil. OpenGL ES has
 * no profiles. */
static int host_open(lua_State *L) {
    GameVersion version = usual_version();
    version.is_compatible = lua_toboolean(L, 1);
    const EGLint wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                {EGL_RENDERABLE_TYPE, version.is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT},
                                {EGL_DEPTH_SIZE, 24},
                                {EGL_STENCIL_SIZE, 8},
                                {EGL_RED_SIZE, 8},
                                {EGL_ALPHA_SIZE, 8},
                                {EGL_NONE}};
    const EGLint size[] = {EGL_WIDTH, WINDOW_SIDE, EGL_HEIGHT, WINDOW_SIDE, EGL_NONE};
    Context made = {.display = eglGetCurrentDisplay()};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint found = 0;
    if (lua_toboolean(L, 2)) {
        if (!eglChooseConfig(made.display, *wanted, &config, 1, &found) || !found)
            return luaL_error(L, "no such window");
        made.surface = eglCreatePbufferSurface(made.display, config, size);
    }
    made.context = create_game_context(made.display, config, version);
    if (!made.context) return luaL_error(L, "cannot make a context: EGL error %d", eglGetError());
    push_context(L, made);
    return 1;
}

/* Gives whether its profile is the compatible one too. */
static int host_version(lua_State *L) {
    lua_pushstring(L, version_text());
    lua_pushboolean(L, is_compatible());
    return 2;
}

/* It must not be current. */
static int host_close(lua_State *L) {
    const Context *context = lua_touserdata(L, 1);
    eglDestroyContext(context->display, context->context);
    if (context->surface) eglDestroySurface(context->display, context->surface);
    return 0;
}

const luaL_Reg context_functions[] = {
    {"current", host_current}, {"is_current", host_is_current}, {"enter", host_enter}, {"open", host_open},
    {"close", host_close},     {"version", host_version},       {NULL, NULL}};
