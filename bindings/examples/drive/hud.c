#include "hud.h"
#include "overlay.h"
#include <string.h>

static const vec4s SHADE = {{0.03f, 0.04f, 0.09f, 0.55f}}, EMPTY = {{1, 1, 1, 0.2f}};
static const vec2s SCORE = {{46, 21}};
static const float MARK_GAP = 13;

// The middle of the mark for a stack that has to be burnt.
static vec2s mark_place(int index, vec2s size) {
    return (vec2s){{size.x - 20 - MARK_GAP * (float)(STACKS_TO_WIN - 1 - index), 30}};
}

// One white effect serves for every colour.
static void spawn_stars(MoteWorldId world, vec2s place, MoteColor tint) {
    MoteSpawnDesc stars = {.group = "ui", .position = {place.x, place.y, 0}, .tint = &tint, .once = true};
    succeeded(mote_spawn(world, "base:ui/stars", &stars, NULL));
}

void hud_update(Hud *hud, const Game *game, MoteWorldId world, vec2s size) {
    if (game->burnt > hud->burnt && game->burnt <= STACKS_TO_WIN)
        spawn_stars(world, mark_place(game->burnt - 1, size), (MoteColor){1, 0.65, 0.25, 1});
    if (game->score > hud->score)
        spawn_stars(world, SCORE,
                    game->burnt > hud->burnt ? (MoteColor){1, 0.85, 0.45, 1} : (MoteColor){0.6, 1, 0.85, 1});
    *hud = (Hud){game->score, game->burnt};
}

static void draw_title(const Game *game, vec2s size) {
    TextStyle large = {GOLD, 3, ALIGN_CENTRE}, small = {WHITE, 1, ALIGN_CENTRE};
    large.color.w = small.color.w = glm_clamp_zo(3 * (2.2f - game->time));
    if (large.color.w == 0) return;
    overlay_text(size.x / 2, size.y * 0.68f, 0, large, "%s", game->level->name);
    overlay_text(size.x / 2, size.y * 0.68f + 32, 0, small, "Burn %d stacks of crates", STACKS_TO_WIN);
}

void hud_draw(const Game *game, vec2s size) {
    overlay_box(8, 8, 76, 26, SHADE);
    overlay_text(SCORE.x + 1, SCORE.y - 7, 0, (TextStyle){GOLD, 2, ALIGN_CENTRE}, "%05ld", game->score);

    float left = mark_place(0, size).x - 12, width = size.x - 8 - left;
    overlay_box(left, 8, width, 33, SHADE);
    overlay_text(left + width / 2, 13, 0, (TextStyle){WHITE, 1, ALIGN_CENTRE}, "%s", game->level->name);
    for (int i = 0; i < STACKS_TO_WIN; i++) {
        vec2s place = mark_place(i, size);
        overlay_box(place.x - 5, place.y - 5, 10, 10, i < game->burnt ? GOLD : EMPTY);
    }
    draw_title(game, size);
    overlay_box(size.x / 2 - 190, size.y - 20, 380, 16, SHADE);
    overlay_text(size.x / 2, size.y - 16, 0, (TextStyle){WHITE, 1, ALIGN_CENTRE},
                 "Arrows: drive     Shift: handbrake     Space: fire     Esc: menu");
}

// The last good version of a broken file plays on, so the player needs telling.
void hud_draw_errors(MoteWorldId world) {
    const MoteErrorInfo *errors;
    size_t count;
    if (!succeeded(mote_get_errors(world, &errors, &count))) return;
    for (size_t i = 0; i < count; i++) {
        const char *file = errors[i].file ? errors[i].file : "", *slash = strrchr(file, '/');
        overlay_text(10, 48 + 12 * (float)i, 0, (TextStyle){RED, 1, ALIGN_LEFT}, "%s:%d: %s", slash ? slash + 1 : file,
                     errors[i].line, errors[i].message);
    }
}
