// Words and boxes over the picture. They count in units from the top left, and a unit is a whole number of pixels.
#pragma once
#include <cglm/struct.h>
#include <stdbool.h>

// The share of a text's width that lies to the left of its place.
#define ALIGN_LEFT 0.0f
#define ALIGN_CENTRE 0.5f
#define ALIGN_RIGHT 1.0f

typedef struct {
    vec4s color; // sRGB and alpha
    float scale; // of letters that are 7 units high
    float align;
} TextStyle;

extern const vec4s GOLD, WHITE, GREY, RED;

// Call it after render_start. It prints why it fails.
bool overlay_start(const char *folder);
// In units, for a window of this many pixels.
vec2s overlay_size(int width, int height);
// Call it with the window's framebuffer bound, before the rest.
void overlay_begin(vec2s size);
void overlay_box(float x, float y, float width, float height, vec4s color);
// As printf. A text that is wider than `room` is cut short, unless that is 0.
void overlay_text(float x, float y, float room, TextStyle style, const char *format, ...);
