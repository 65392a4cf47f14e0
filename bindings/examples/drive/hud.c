#include "hud.h"
#include <SDL.h>
#include <string.h>

static const vec3s GOLD = {{1, 0.85f, 0.45f}}, WHITE = {{0.9f, 0.93f, 1}}, GREY = {{0.55f, 0.6f, 0.7f}},
                   RED = {{1, 0.45f, 0.4f}};

static void draw_mods(const Frame *frame, MoteWorldId world) {
    const MoteModInfo *mods;
    size_t count;
    char line[128];
    if (!succeeded(mote_get_mods(world, &mods, &count))) return;
    for (size_t i = 0; i < count; i++) {
        SDL_snprintf(line, sizeof line, "%d  %s: %s", (int)i + 1, mods[i].name, mods[i].enabled ? "on" : "off");
        vec3s color = mods[i].enabled ? WHITE : GREY;
        render_text(frame, 10, -20 - 12 * (float)(count - i), 0.7f, mods[i].error ? RED : color, line);
    }
}

// The last good version of a broken file plays on, so the player needs telling.
static void draw_errors(const Frame *frame, MoteWorldId world) {
    const MoteErrorInfo *errors;
    size_t count;
    char line[256];
    if (!succeeded(mote_get_errors(world, &errors, &count))) return;
    for (size_t i = 0; i < count; i++) {
        const char *slash = strrchr(errors[i].file, '/');
        SDL_snprintf(line, sizeof line, "%s:%d: %s", slash ? slash + 1 : errors[i].file, errors[i].line,
                     errors[i].message);
        render_text(frame, 10, 36 + 12 * (float)i, 0.7f, RED, line);
    }
}

void hud_draw(const Frame *frame, const Game *game, MoteWorldId world) {
    char score[32];
    SDL_snprintf(score, sizeof score, "%05ld", game->score);
    render_text(frame, 10, 10, 2, GOLD, score);
    render_text(frame, 10, -16, 0.7f, WHITE, "Arrows: drive    Shift: handbrake    Space: fire");
    draw_mods(frame, world);
    draw_errors(frame, world);
}
