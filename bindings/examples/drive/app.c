#include "app.h"
#include "mods.h"
#include "overlay.h"
#include <stdio.h>

static const float FADE_SECONDS = 0.6f;

bool app_start(App *app, const Options *options) {
    *app = (App){.game = game_new(&LEVELS[options->level - 1], 0)};
    return render_start(options->folder) && overlay_start(options->folder) &&
           effects_start(&app->effects, &app->game, options->folder) &&
           effects_enter_level(&app->effects, &app->game) &&
           (options->no_mods || mods_load(app->effects.world, &app->game, options->folder));
}

void app_end(App *app) { mote_destroy_world(app->effects.world); }

// The next level loads while this one plays on and fades.
void app_leave_level(App *app) {
    if (app->is_leaving) return;
    app->is_leaving = true;
    effects_preload_level(&app->effects, level_after(app->game.level));
}

static void change_level(App *app) {
    effects_leave_level(&app->effects, app->game.level);
    app->game = game_new(level_after(app->game.level), app->game.score);
    app->is_leaving = false;
    effects_enter_level(&app->effects, &app->game);
    mods_signal_level(app->effects.world, app->game.level);
    printf("level: %s\n", app->game.level->name);
}

static void play(App *app, Controls controls, float dt) {
    if (app->game.burnt >= STACKS_TO_WIN) app_leave_level(app);
    app->darkness = glm_clamp_zo(app->darkness + (app->is_leaving ? dt : -dt) / FADE_SECONDS);
    if (app->is_leaving && app->darkness == 1 && !effects_are_loading(&app->effects)) change_level(app);
    game_step(&app->game, controls, dt);
    mods_signal(app->effects.world, &app->game);
    effects_follow(&app->effects, &app->game);
    menu_measure(&app->menu, app->effects.world, dt);
}

void app_step(App *app, Controls controls, float dt) {
    vec2s size = overlay_size(app->width, app->height);
    if (app->menu.is_open) {
        menu_update(&app->menu, size);
    } else {
        play(app, controls, dt);
    }
    hud_update(&app->hud, &app->game, app->effects.world, size);
    effects_update(&app->effects, app->menu.is_open, dt);
}

void app_draw(const App *app, bool is_hurried) {
    Frame frame = render_yard(&app->game, app->width, app->height, is_hurried);
    effects_draw_world(&app->effects, &frame);
    render_to_window(&frame);

    vec2s size = overlay_size(app->width, app->height);
    overlay_begin(size);
    if (app->darkness > 0) overlay_box(0, 0, size.x, size.y, (vec4s){{0, 0, 0, app->darkness}});
    if (app->menu.is_open) menu_draw(&app->menu, &app->effects, size);
    effects_draw_ui(&app->effects, size, false);
    // The HUD goes over its stars, which would hide the score when many come at once.
    if (!app->menu.is_open) hud_draw(&app->game, size);
    hud_draw_errors(app->effects.world);
}
