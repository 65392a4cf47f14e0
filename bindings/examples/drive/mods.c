#include "mods.h"
#include <SDL.h>
#include <stdio.h>

// A mod's `mod:send("bonus", { points = 5 })`. Anyone may have written it, so its data is checked.
static void on_bonus(void *game, const MoteEventInfo *event) {
    const MoteValue *points = mote_find_value(event->data, "points", MOTE_TYPE_NUMBER);
    if (points && points->as.number >= 1 && points->as.number <= 100)
        game_score(game, (int)points->as.number, event->mod);
}

bool mods_load(MoteWorldId world, Game *game, const char *folder) {
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s/mods", folder);
    MoteModBudget budget = {.particles = 2000};
    return succeeded(mote_listen(world, "bonus", on_bonus, game, NULL)) &&
           succeeded(mote_load_mods(world, path, &budget));
}

static void signal_at(MoteWorldId world, const char *name, vec3s at) {
    succeeded(mote_signal(world, name, MOTE_VALUES(mote_vector("position", at.x, at.y, at.z))));
}

void mods_signal(MoteWorldId world, const Game *game) {
    if (game->car.contact.impact > 3) signal_at(world, "crash", game->car.contact.position);
    for (int i = 0; i < STACK_COUNT; i++)
        if (game->stacks[i].collapsed) signal_at(world, "collapse", game->stacks[i].block.position);
}

void mods_signal_level(MoteWorldId world, const Level *level) {
    succeeded(mote_signal(world, "level", MOTE_VALUES(mote_string("name", level->name))));
}

void mods_toggle(MoteWorldId world, size_t index) {
    const MoteModInfo *mods;
    size_t count;
    if (!succeeded(mote_get_mods(world, &mods, &count)) || index >= count) return;
    MoteModInfo mod = mods[index];
    if (succeeded(mod.enabled ? mote_unload_mod(world, mod.name) : mote_load_mod(world, mod.name)))
        printf("%s is %s\n", mod.name, mod.enabled ? "off" : "on");
}
