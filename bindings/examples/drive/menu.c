#include "menu.h"
#include "overlay.h"
#include <SDL.h>

enum { WIDTH = 460, HEIGHT = 304, MODS_SHOWN = 4, MOD_HEIGHT = 32, ITEM_HEIGHT = 19, ITEMS_TOP = 56, MODS_TOP = 148 };
// The right-hand edges of the columns.
enum { PARTICLES = 330, MEMORY = 390, TIME = 448 };

static const char *const LABELS[MENU_FIRST_MOD] = {"Resume", "Next level", "Quit"};
static const vec4s VEIL = {{0.02f, 0.02f, 0.06f, 0.5f}}, PANEL = {{0.04f, 0.05f, 0.11f, 0.85f}},
                   CHOSEN = {{1, 0.7f, 0.3f, 0.16f}}, RULE = {{1, 1, 1, 0.15f}}, ON = {{0.2f, 0.55f, 0.42f, 1}};

void menu_open(Menu *menu, MoteWorldId world) {
    MoteSpawnDesc in_ui = {.group = "ui"};
    const MoteModInfo *mods;
    size_t count;
    succeeded(mote_get_mods(world, &mods, &count));
    menu->mod_count = (int)count;
    menu->is_open = true;
    menu->item = MENU_RESUME;
    succeeded(mote_spawn(world, "base:ui/embers", &in_ui, &menu->embers));
    succeeded(mote_spawn(world, "base:ui/cursor", &in_ui, &menu->cursor));
}

void menu_close(Menu *menu) {
    menu->is_open = false;
    succeeded(mote_destroy_instance(menu->embers));
    succeeded(mote_destroy_instance(menu->cursor));
}

void menu_move(Menu *menu, int rows) {
    int count = MENU_FIRST_MOD + menu->mod_count;
    menu->item = (menu->item + rows + count) % count;
}

void menu_measure(Menu *menu, MoteWorldId world, float dt) {
    menu->profile_age += dt;
    if (menu->profile_age < 0.5f) return;
    menu->profile_age = 0;
    succeeded(mote_get_profile(world, true, &menu->profile));
}

static vec2s corner_of(vec2s size) { return (vec2s){{roundf((size.x - WIDTH) / 2), roundf((size.y - HEIGHT) / 2)}}; }

// The list scrolls to keep the chosen mod in sight.
static int first_mod_shown(const Menu *menu) { return SDL_max(0, menu->item - MENU_FIRST_MOD - MODS_SHOWN + 1); }

static float top_of(const Menu *menu, int item) {
    if (item < MENU_FIRST_MOD) return (float)(ITEMS_TOP + ITEM_HEIGHT * item);
    return (float)(MODS_TOP + MOD_HEIGHT * (item - MENU_FIRST_MOD - first_mod_shown(menu)));
}

static float height_of(int item) { return item < MENU_FIRST_MOD ? ITEM_HEIGHT : MOD_HEIGHT; }

void menu_update(const Menu *menu, vec2s size) {
    vec2s corner = corner_of(size);
    float middle = corner.y + top_of(menu, menu->item) + height_of(menu->item) / 2;
    succeeded(mote_teleport_instance(menu->cursor, (MoteVector){corner.x + 16, middle, 0}));
    succeeded(mote_teleport_instance(menu->embers, (MoteVector){size.x / 2, size.y, 0}));
}

static void draw_cost(const MoteCostInfo *cost, float left, float y) {
    TextStyle style = {WHITE, 1, ALIGN_RIGHT};
    overlay_text(left + PARTICLES, y, 0, style, "%d", (int)cost->particles);
    overlay_text(left + MEMORY, y, 0, style, "%d KB", (int)((cost->lua_bytes + cost->gpu_bytes) / 1024));
    overlay_text(left + TIME, y, 0, style, "%.2f ms", cost->script_ms + fmax(0, cost->gpu_ms));
}

// Anyone may have written a mod's words, so each is given only so much room.
static void draw_mod(const MoteModInfo *mod, const MoteCostInfo *cost, float left, float top) {
    TextStyle name = {mod->enabled ? GOLD : GREY, 1, ALIGN_LEFT}, about = {mod->error ? RED : GREY, 1, ALIGN_LEFT};
    const char *words = mod->error ? mod->error : mod->description;
    overlay_box(left + 30, top + 9, 28, 14, mod->enabled ? ON : RULE);
    overlay_text(left + 45, top + 12, 0, (TextStyle){WHITE, 1, ALIGN_CENTRE}, mod->enabled ? "ON" : "OFF");
    overlay_text(left + 68, top + 6, 95, name, "%s %s", mod->name, mod->version ? mod->version : "");
    overlay_text(left + 170, top + 6, 110, (TextStyle){WHITE, 1, ALIGN_LEFT}, "%s", mod->author ? mod->author : "");
    overlay_text(left + 68, top + 18, TIME - 68, about, "%s", words ? words : "");
    if (mod->enabled && cost) draw_cost(cost, left, top + 6);
}

static void draw_mods(const Menu *menu, MoteWorldId world, vec2s corner) {
    TextStyle left = {GREY, 1, ALIGN_LEFT}, right = {GREY, 1, ALIGN_RIGHT};
    float y = corner.y + MODS_TOP - 17;
    overlay_text(corner.x + 68, y, 0, left, "MOD");
    overlay_text(corner.x + 170, y, 0, left, "AUTHOR");
    overlay_text(corner.x + PARTICLES, y, 0, right, "PARTICLES");
    overlay_text(corner.x + MEMORY, y, 0, right, "MEMORY");
    overlay_text(corner.x + TIME, y, 0, right, "TIME");
    overlay_box(corner.x + 8, y + 13, WIDTH - 16, 1, RULE);

    const MoteModInfo *mods;
    size_t count;
    succeeded(mote_get_mods(world, &mods, &count));
    for (int i = first_mod_shown(menu); i < (int)count && i < first_mod_shown(menu) + MODS_SHOWN; i++) {
        const MoteCostInfo *cost = i < (int)menu->profile.mod_count ? &menu->profile.mods[i] : NULL;
        draw_mod(&mods[i], cost, corner.x, corner.y + top_of(menu, MENU_FIRST_MOD + i));
    }
}

void menu_draw(const Menu *menu, const Effects *effects, vec2s size) {
    vec2s corner = corner_of(size);
    overlay_box(0, 0, size.x, size.y, VEIL);
    effects_draw_ui(effects, size, true);
    overlay_box(corner.x, corner.y, WIDTH, HEIGHT, PANEL);
    overlay_box(corner.x, corner.y, WIDTH, 2, GOLD);
    overlay_box(corner.x + 8, corner.y + top_of(menu, menu->item), WIDTH - 16, height_of(menu->item), CHOSEN);
    overlay_text(corner.x + 30, corner.y + 20, 0, (TextStyle){GOLD, 3, ALIGN_LEFT}, "PAUSED");
    for (int item = 0; item < MENU_FIRST_MOD; item++) {
        TextStyle style = {item == menu->item ? GOLD : WHITE, 1, ALIGN_LEFT};
        overlay_text(corner.x + 30, corner.y + top_of(menu, item) + 6, 0, style, "%s", LABELS[item]);
    }
    draw_mods(menu, effects->world, corner);
    overlay_text(size.x / 2, corner.y + HEIGHT - 17, 0, (TextStyle){GREY, 1, ALIGN_CENTRE},
                 "Arrows: move     Enter: choose     Esc: resume");
}
