// The window, the keys and the loop.
#include "app.h"
#include "mods.h"
#include "screenshot.h"
#include <SDL.h>
#include <stdio.h>

// A machine that cannot keep to this plays in slow motion.
static const float LONGEST_STEP = 1.0f / 15;

static Controls read_controls(void) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return (Controls){
        .throttle = (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]),
        .steering = (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
        .handbrake = keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT],
        .fire = keys[SDL_SCANCODE_SPACE],
    };
}

// These three give false when the player quits.
static bool choose(App *app) {
    int item = app->menu.item;
    if (item >= MENU_FIRST_MOD) {
        mods_toggle(app->effects.world, (size_t)(item - MENU_FIRST_MOD));
        return true;
    }
    menu_close(&app->menu);
    if (item == MENU_NEXT_LEVEL) app_leave_level(app);
    return item != MENU_QUIT;
}

static bool handle_key(App *app, SDL_Scancode key) {
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) mods_toggle(app->effects.world, (size_t)(key - SDL_SCANCODE_1));
    if (!app->menu.is_open) {
        if (key == SDL_SCANCODE_ESCAPE) menu_open(&app->menu, app->effects.world);
        return true;
    }
    if (key == SDL_SCANCODE_ESCAPE) menu_close(&app->menu);
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) menu_move(&app->menu, key == SDL_SCANCODE_UP ? -1 : 1);
    return key != SDL_SCANCODE_RETURN || choose(app);
}

static bool handle_events(App *app) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && !event.key.repeat && !handle_key(app, event.key.keysym.scancode)) return false;
    }
    return true;
}

static void play(SDL_Window *window, App *app, bool demo) {
    for (Uint64 then = SDL_GetPerformanceCounter(); handle_events(app);) {
        Uint64 now = SDL_GetPerformanceCounter();
        float dt = fminf((float)(now - then) / (float)SDL_GetPerformanceFrequency(), LONGEST_STEP);
        then = now;
        SDL_GL_GetDrawableSize(window, &app->width, &app->height);
        app_step(app, demo ? game_autopilot(&app->game) : read_controls(), dt);
        app_draw(app, true);
        SDL_GL_SwapWindow(window);
    }
}

static void play_unseen(App *app, double seconds) {
    for (long i = 0; i < lround(seconds * 60); i++) app_step(app, game_autopilot(&app->game), 1.0f / 60);
}

static bool take_picture(SDL_Window *window, App *app, const Options *options) {
    SDL_GL_GetDrawableSize(window, &app->width, &app->height);
    play_unseen(app, options->time);
    if (options->menu) {
        menu_open(&app->menu, app->effects.world);
        play_unseen(app, 1.5);
    }
    app_draw(app, false);
    if (screenshot_save(app->width, app->height, options->picture)) return true;
    printf("error: cannot write %s\n", options->picture);
    return false;
}

static bool run(SDL_Window *window, const Options *options) {
    App app;
    bool ok = app_start(&app, options);
    if (ok && options->picture) {
        ok = take_picture(window, &app, options);
    } else if (ok) {
        if (render_is_software() && !options->has_size) {
            SDL_SetWindowSize(window, 640, 360);
            SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
        }
        if (options->menu) menu_open(&app.menu, app.effects.world);
        play(window, &app, options->demo);
    }
    app_end(&app);
    return ok;
}

static SDL_Window *open_window(const Options *options) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
    // With no display, SDL falls back on this driver, and the game would play unseen for ever.
    if (!options->picture && !strcmp(SDL_GetCurrentVideoDriver(), "offscreen")) {
        SDL_SetError("there is no display. --picture needs none");
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return SDL_CreateWindow("Drive", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)options->width,
                            (int)options->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
}

int main(int count, char **words) {
    Options options;
    if (!options_read(&options, count, words)) return 2;
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    SDL_Window *window = open_window(&options);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) printf("error: no window with OpenGL 4.3: %s\n", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    bool ok = context && run(window, &options);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
