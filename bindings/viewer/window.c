#include "bindings/viewer/window.h"

#include <SDL.h>
#include <ctype.h>

#include "bindings/viewer/screen.h"
#include "runtime/os/process.h"
#include "runtime/script/native/post_process.h"

#define WINDOW_TYPE "mote.window"

typedef struct Window {
    SDL_Window *window;
    Screen screen;
} Window;

static Window *check_window(lua_State *L) { return luaL_checkudata(L, 1, WINDOW_TYPE); }

static int window_size(lua_State *L) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(check_window(L)->window, &width, &height);
    lua_pushinteger(L, MOTE_MAX(width, 1));
    lua_pushinteger(L, MOTE_MAX(height, 1));
    return 2;
}

static void set_number(lua_State *L, const char *name, int number) {
    lua_pushinteger(L, number);
    lua_setfield(L, -2, name);
}

static int push_key(lua_State *L, const SDL_KeyboardEvent *key) {
    luaL_Buffer name;
    lua_pushliteral(L, "key");
    luaL_buffinit(L, &name);
    for (const char *c = SDL_GetKeyName(key->keysym.sym); *c; c++)
        luaL_addchar(&name, (char)tolower((unsigned char)*c));
    luaL_pushresult(&name);
    lua_pushboolean(L, key->state == SDL_PRESSED);
    return 3;
}

/* Buttons count as in LÖVE and Godot: left, right, middle. */
static int push_mouse(lua_State *L, const SDL_Event *event) {
    bool is_motion = event->type == SDL_MOUSEMOTION;
    int x = event->motion.x;
    int y = event->motion.y;
    if (event->type == SDL_MOUSEWHEEL) SDL_GetMouseState(&x, &y);
    lua_pushliteral(L, "mouse");
    lua_newtable(L);
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        int button = event->button.button;
        x = event->button.x;
        y = event->button.y;
        set_number(L, "button", button == SDL_BUTTON_RIGHT ? 2 : button == SDL_BUTTON_MIDDLE ? 3 : button);
        lua_pushboolean(L, event->button.state == SDL_PRESSED);
        lua_setfield(L, -2, "down");
    }
    set_number(L, "x", x);
    set_number(L, "y", y);
    set_number(L, "dx", is_motion ? event->motion.xrel : 0);
    set_number(L, "dy", is_motion ? event->motion.yrel : 0);
    set_number(L, "wheel", event->type == SDL_MOUSEWHEEL ? event->wheel.y : 0);
    return 2;
}

static int window_poll(lua_State *L) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT:
            lua_pushliteral(L, "quit");
            return 1;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (!event.key.repeat) return push_key(L, &event.key);
            break;
        case SDL_TEXTINPUT:
            lua_pushliteral(L, "text");
            lua_pushstring(L, event.text.text);
            return 2;
        case SDL_MOUSEMOTION:
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
        case SDL_MOUSEWHEEL:
            return push_mouse(L, &event);
        default:
            break;
        }
    }
    return 0;
}

static int window_show(lua_State *L) {
    screen_show(&check_window(L)->screen, check_post_processed(L, 2));
    return 0;
}

static void check_color(lua_State *L, int index, vec4 color) {
    for (int c = 0; c < 4; c++, lua_pop(L, 1)) {
        lua_geti(L, index, c + 1);
        color[c] = (float)lua_tonumber(L, -1);
    }
}

static int window_label(lua_State *L) {
    Label label = {
        .text = luaL_checkstring(L, 2), .x = (float)luaL_checknumber(L, 3), .y = (float)luaL_checknumber(L, 4)};
    check_color(L, 5, label.ink);
    check_color(L, 6, label.paper);
    lua_pushnumber(L, screen_label(&check_window(L)->screen, &label));
    return 1;
}

static int window_text_width(lua_State *L) {
    lua_pushnumber(L, screen_text_width(luaL_checkstring(L, 2)));
    return 1;
}

static int window_set_title(lua_State *L) {
    SDL_SetWindowTitle(check_window(L)->window, luaL_checkstring(L, 2));
    return 0;
}

static int window_present(lua_State *L) {
    SDL_GL_SwapWindow(check_window(L)->window);
    return 0;
}

/* Not every driver waits for the display, and none does for a hidden window. */
static int window_sleep(lua_State *L) {
    SDL_Delay((Uint32)(fmax(0, luaL_checknumber(L, 2)) * 1000));
    return 0;
}

/* Worlds and targets are finalized first, since they are made later. Their context must still be current. */
static int window_finalize(lua_State *L) {
    Window *window = check_window(L);
    mote_context_collect();
    screen_close(&window->screen);
    if (SDL_GL_GetCurrentContext()) SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    if (window->window) SDL_DestroyWindow(window->window);
    SDL_Quit();
    return 0;
}

/* Where the driver can, the context reports a reset of the GPU. */
static bool create_version(SDL_Window *window, int major, int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    if (SDL_GL_CreateContext(window)) return true;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    return SDL_GL_CreateContext(window) != NULL;
}

static MoteStatus create(Window *window, const char *title, int width, int height) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return MOTE_FAIL(MOTE_NO_OPENGL, "there is no display (%s)", SDL_GetError());
    /* SDL makes a "quit" of SIGTERM, which lets the editor ask about unsaved work when its terminal is closed. */
    mote_terminate_on_hang_up();
    /* With no display, SDL falls back to these without a word. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !SDL_getenv("SDL_VIDEODRIVER")) {
        return MOTE_FAIL(MOTE_NO_OPENGL, "there is no display; `mote render` needs none");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window->window || !(create_version(window->window, 4, 3) || create_version(window->window, 3, 3))) {
        return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs OpenGL 3.3, and this display's driver does not give it (%s)",
                         SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    MoteStatus status = screen_open(&window->screen);
    mote_context_leave();
    return status;
}

int window_open(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"size", window_size},
        {"poll", window_poll},
        {"show", window_show},
        {"label", window_label},
        {"text_width", window_text_width},
        {"set_title", window_set_title},
        {"present", window_present},
        {"sleep", window_sleep},
        {NULL, NULL},
    };
    const char *title = luaL_checkstring(L, 1);
    int width = (int)luaL_checkinteger(L, 2);
    int height = (int)luaL_checkinteger(L, 3);
    define_type(L, WINDOW_TYPE, methods, window_finalize);
    Window *window = lua_newuserdatauv(L, sizeof *window, 0);
    *window = (Window){0};
    luaL_setmetatable(L, WINDOW_TYPE);
    if (create(window, title, width, height) == MOTE_OK) return 1;
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}
