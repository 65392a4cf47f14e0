// The window, the keys and the loop.
#include "hud.h"
#include "mods.h"
#include "screenshot.h"
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: drive [FOLDER] [--size WxH] [--no-mods] [--demo] [--picture FILE.png] [--time T]\n";
// A machine that cannot keep to this plays in slow motion.
static const float LONGEST_STEP = 1.0f / 15;

typedef struct {
    const char *folder, *picture;
    long width, height;
    double time;
    bool has_size, no_mods, demo;
} Options;

static bool read_options(char **words, Options *options) {
    for (; *words; words++) {
        char *rest = "";
        if (!strcmp(*words, "--no-mods")) {
            options->no_mods = true;
        } else if (!strcmp(*words, "--demo")) {
            options->demo = true;
        } else if (!strcmp(*words, "--picture") && words[1]) {
            options->picture = *++words;
        } else if (!strcmp(*words, "--time") && words[1]) {
            options->time = strtod(*++words, &rest);
        } else if (!strcmp(*words, "--size") && words[1]) {
            options->has_size = true;
            options->width = strtol(*++words, &rest, 10);
            options->height = *rest == 'x' ? strtol(rest + 1, &rest, 10) : 0;
        } else if (**words != '-') {
            options->folder = *words;
        } else {
            return false;
        }
        if (*rest) return false;
    }
    return SDL_min(options->width, options->height) > 0 && SDL_max(options->width, options->height) <= 8192 &&
           options->time >= 0 && options->time <= 3600;
}

static Controls read_controls(void) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return (Controls){
        .throttle = (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]),
        .steering = (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
        .handbrake = keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT],
        .fire = keys[SDL_SCANCODE_SPACE],
    };
}

// Gives false when the player leaves.
static bool handle_events(MoteWorldId world) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Scancode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.scancode : 0;
        if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) return false;
        if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) mods_toggle(world, key - SDL_SCANCODE_1);
    }
    return true;
}

static void step(Game *game, const Effects *effects, Controls controls, float dt) {
    game_step(game, controls, dt);
    mods_signal(effects->world, game);
    effects_update(effects, game, dt);
}

static Frame draw(SDL_Window *window, const Game *game, const Effects *effects, bool is_hurried) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    Frame frame = render_yard(game, width, height, is_hurried);
    effects_draw(effects, &frame);
    render_to_window(&frame);
    hud_draw(&frame, game, effects->world);
    return frame;
}

static void play(SDL_Window *window, Game *game, const Effects *effects, bool demo) {
    for (Uint64 then = SDL_GetPerformanceCounter(); handle_events(effects->world);) {
        Uint64 now = SDL_GetPerformanceCounter();
        float dt = fminf((float)(now - then) / (float)SDL_GetPerformanceFrequency(), LONGEST_STEP);
        then = now;
        step(game, effects, demo ? game_autopilot(game) : read_controls(), dt);
        draw(window, game, effects, true);
        SDL_GL_SwapWindow(window);
    }
}

static bool take_picture(SDL_Window *window, Game *game, const Effects *effects, const Options *options) {
    for (long i = 0; i < lround(options->time * 60); i++) step(game, effects, game_autopilot(game), 1.0f / 60);
    Frame frame = draw(window, game, effects, false);
    if (screenshot_save(frame.width, frame.height, options->picture)) return true;
    printf("error: cannot write %s\n", options->picture);
    return false;
}

static bool run(SDL_Window *window, const Options *options) {
    Game game = game_new();
    Effects effects = {0};
    bool ok = render_start(options->folder) && effects_start(&effects, &game, options->folder) &&
              (options->no_mods || mods_load(effects.world, &game, options->folder));
    if (ok && options->picture) {
        ok = take_picture(window, &game, &effects, options);
    } else if (ok) {
        if (render_is_software() && !options->has_size) SDL_SetWindowSize(window, 640, 360);
        play(window, &game, &effects, options->demo);
    }
    mote_destroy_world(effects.world);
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

// A shipped game has its files beside the program, either loose or in a folder called "drive".
static const char *find_folder(void) {
    static char folder[4096];
    char *base = SDL_GetBasePath(), shader[4096];
    SDL_RWops *found = NULL;
    for (int i = 0; i < 2 && !found; i++) {
        SDL_snprintf(folder, sizeof folder, "%s%s", base ? base : "", i == 0 ? "." : "drive");
        SDL_snprintf(shader, sizeof shader, "%s/shaders/light.glsl", folder);
        found = SDL_RWFromFile(shader, "rb");
    }
    SDL_free(base);
    if (found) SDL_RWclose(found);
#ifdef DRIVE_SOURCE_FOLDER
    if (!found) return DRIVE_SOURCE_FOLDER;
#endif
    return folder;
}

int main(int count, char **words) {
    Options options = {.width = 1280, .height = 720, .time = 3};
    if (count < 1 || !read_options(words + 1, &options)) {
        (void)fputs(USAGE, stderr);
        return 2;
    }
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    if (!options.folder) options.folder = find_folder();
    SDL_Window *window = open_window(&options);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) printf("error: no window with OpenGL 4.3: %s\n", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    bool ok = context && run(window, &options);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
