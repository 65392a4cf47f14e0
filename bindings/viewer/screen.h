/* Puts a target's picture in the window, and text over it. */
#pragma once

#include "bindings/viewer/vertices.h"
#include "runtime/gpu/gl/target.h"

typedef struct Screen {
    MoteGpu gpu;
    MoteProgram *picture, *label;
    Vertices rectangles;
    uint32_t width, height;
} Screen;

typedef struct Label {
    const char *text; /* one line of printable ASCII */
    float x, y;       /* in pixels from the top left */
    vec4 ink, paper;
} Label;

/* Starts from all zeroes, and is closed whatever the result. */
MoteStatus screen_open(Screen *screen);
void screen_close(Screen *screen);

/* The picture is as large as the window, and holds linear light. */
void screen_show(Screen *screen, const MoteSurface *picture);

/* Gives the y of the line below. */
float screen_label(Screen *screen, const Label *label);
float screen_text_width(const char *text);
