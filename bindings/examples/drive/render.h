// The game's own OpenGL: the yard into a floating-point framebuffer, and that onto the window.
#pragma once
#include "game.h"

typedef struct {
    mat4s view, projection;
    int width, height; // of the window
    int samples;       // along each side of a pixel
} Frame;

// Reads the shaders in `folder`. It prints why it fails.
bool render_start(const char *folder);
bool render_is_software(void);
// Leaves the frame open, with its depth, for the particles. In a hurry, a software driver does not smooth edges.
Frame render_yard(const Game *game, int width, int height, bool is_hurried);
void render_to_window(const Frame *frame);
