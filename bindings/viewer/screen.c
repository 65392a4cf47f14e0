#include "bindings/viewer/screen.h"

#include <stb_easy_font.h>

#include "runtime/gpu/programs/programs.h"

/* The font is drawn as upright rectangles, in units of ZOOM pixels. */
enum { ZOOM = 2, LINE_UNITS = 12, MARGIN_UNITS = 2, MAX_RECTANGLES = 8192 };

typedef struct Rectangle {
    struct {
        float x, y, z, color;
    } corners[4];
} Rectangle;

MoteStatus screen_open(Screen *screen) {
    MOTE_TRY(mote_gpu_open(&screen->gpu, MOTE_BACKEND_AUTO));
    vertices_open(&screen->rectangles, 1);
    MOTE_TRY(mote_program_acquire(&screen->gpu, (MoteProgramDescription){"window/picture", "window/picture"},
                                  &screen->picture));
    return mote_program_acquire(&screen->gpu, (MoteProgramDescription){"window/label", "window/label"}, &screen->label);
}

void screen_close(Screen *screen) {
    vertices_close(&screen->rectangles);
    mote_program_release(&screen->gpu, screen->picture);
    mote_program_release(&screen->gpu, screen->label);
    mote_programs_close(&screen->gpu);
    mote_gpu_close(&screen->gpu);
}

void screen_show(Screen *screen, const MoteSurface *picture) {
    screen->width = (uint32_t)picture->width;
    screen->height = (uint32_t)picture->height;
    glViewport(0, 0, picture->width, picture->height);
    glBindVertexArray(screen->gpu.vertex_array);
    glBindTexture(GL_TEXTURE_2D, picture->color_texture);
    mote_program_use(screen->picture, (MoteWork){picture->gamma_space});
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTexture(GL_TEXTURE_2D, 0);
}

float screen_text_width(const char *text) {
    return (float)((stb_easy_font_width((char *)text) + 2 * MARGIN_UNITS) * ZOOM);
}

static Vertex painted(const vec4 sides, const vec4 color) {
    Vertex vertex;
    for (int i = 0; i < 4; i++) {
        vertex.place[i] = sides[i];
        vertex.color[i] = (uint8_t)lroundf(glm_clamp_zo(color[i]) * UINT8_MAX);
    }
    return vertex;
}

float screen_label(Screen *screen, const Label *label) {
    static Rectangle strokes[MAX_RECTANGLES];
    static Vertex list[MAX_RECTANGLES + 1];
    int count = stb_easy_font_print(MARGIN_UNITS, MARGIN_UNITS, (char *)label->text, NULL, strokes, sizeof strokes);
    float bottom = label->y + LINE_UNITS * ZOOM;
    list[0] = painted((vec4){label->x, label->y, label->x + screen_text_width(label->text), bottom}, label->paper);
    for (int i = 0; i < count; i++) {
        vec4 units = {strokes[i].corners[0].x, strokes[i].corners[0].y, strokes[i].corners[2].x,
                      strokes[i].corners[2].y};
        vec4 sides = {label->x, label->y, label->x, label->y};
        glm_vec4_muladds(units, ZOOM, sides);
        list[i + 1] = painted(sides, label->ink);
    }
    vertices_send(&screen->rectangles, list, sizeof *list * ((size_t)count + 1), NULL, 0);
    mote_program_use(screen->label, (MoteWork){screen->width, screen->height});
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count + 1);
    return bottom;
}
