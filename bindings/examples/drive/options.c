#include "options.h"
#include "levels.h"
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: drive [FOLDER] [--size WxH] [--level N] [--no-mods] [--demo]\n"
                            "             [--picture FILE.png] [--time T] [--menu]\n";

static bool read_options(char **words, Options *options) {
    for (; *words; words++) {
        char *rest = "";
        if (!strcmp(*words, "--no-mods")) {
            options->no_mods = true;
        } else if (!strcmp(*words, "--demo")) {
            options->demo = true;
        } else if (!strcmp(*words, "--menu")) {
            options->menu = true;
        } else if (!strcmp(*words, "--level") && words[1]) {
            options->level = strtol(*++words, &rest, 10);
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
           options->time >= 0 && options->time <= 3600 && options->level >= 1 && options->level <= LEVEL_COUNT;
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

bool options_read(Options *options, int count, char **words) {
    *options = (Options){.width = 1280, .height = 720, .level = 1, .time = 3};
    if (count < 1 || !read_options(words + 1, options)) {
        (void)fputs(USAGE, stderr);
        return false;
    }
    if (!options->folder) options->folder = find_folder();
    return true;
}
