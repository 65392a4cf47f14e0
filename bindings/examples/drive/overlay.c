#include "overlay.h"
#include "programs.h"
#include <SDL.h>
#include <stb_easy_font.h>
#include <stdarg.h>

const vec4s GOLD = {{1, 0.85f, 0.45f, 1}}, WHITE = {{0.9f, 0.93f, 1, 1}}, GREY = {{0.58f, 0.62f, 0.72f, 1}},
            RED = {{1, 0.45f, 0.4f, 1}};

static GLuint program;

bool overlay_start(const char *folder) { return program_load(&program, folder, "overlay.vert", "overlay.frag"); }

vec2s overlay_size(int width, int height) {
    int unit = SDL_max(1, SDL_min(width / 480, height / 330));
    return (vec2s){{(float)width / (float)unit, (float)height / (float)unit}};
}

void overlay_begin(vec2s size) {
    gl.Enable(GL_BLEND);
    gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl.UseProgram(program);
    gl.Uniform2f(gl.GetUniformLocation(program, "size"), size.x, size.y);
}

static void draw_quads(int count, vec3s place, vec4s color) {
    gl.Uniform3fv(gl.GetUniformLocation(program, "place"), 1, place.raw);
    gl.Uniform4f(gl.GetUniformLocation(program, "color"), color.x, color.y, color.z, color.w);
    gl.DrawArrays(GL_TRIANGLES, 0, 6 * count);
}

void overlay_box(float x, float y, float width, float height, vec4s color) {
    vec4 corners[4] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    gl.BufferData(GL_SHADER_STORAGE_BUFFER, sizeof corners, corners, GL_STREAM_DRAW);
    draw_quads(1, (vec3s){{roundf(x), roundf(y), 1}}, color);
}

void overlay_text(float x, float y, float room, TextStyle style, const char *format, ...) {
    static vec4 corners[8192];
    char text[160];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t length = 0;
    for (; text[length]; length++) // the font has only ASCII, and reads past its table for the rest
        if (text[length] < ' ' || text[length] > '~') text[length] = '?';
    while (room > 0 && length > 3 && (float)stb_easy_font_width(text) * style.scale > room)
        SDL_strlcpy(text + --length - 3, "...", 4);

    int count = stb_easy_font_print(0, 0, text, NULL, corners, sizeof corners);
    if (count == 0) return;
    vec3s place = {{roundf(x - style.align * (float)stb_easy_font_width(text) * style.scale), roundf(y), style.scale}};
    float drop = ceilf(style.scale / 2);
    gl.BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)sizeof(vec4[4]) * count, corners, GL_STREAM_DRAW);
    draw_quads(count, glms_vec3_add(place, (vec3s){{drop, drop, 0}}), (vec4s){{0.03f, 0.04f, 0.08f, style.color.w}});
    draw_quads(count, place, style.color);
}
