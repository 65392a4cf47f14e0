// The order of a frame, the pause, and the change from one level to the next.
#pragma once
#include "hud.h"
#include "menu.h"
#include "options.h"

typedef struct {
    Game game;
    Effects effects;
    Hud hud;
    Menu menu;
    int width, height; // of the window, in pixels
    bool is_leaving;   // the level
    float darkness;    // from 0 to 1, between two levels
} App;

// It prints why it fails. Call app_end even then.
bool app_start(App *app, const Options *options);
void app_end(App *app);
void app_leave_level(App *app);
void app_step(App *app, Controls controls, float dt);
// In a hurry, a software driver does not smooth edges.
void app_draw(const App *app, bool is_hurried);
