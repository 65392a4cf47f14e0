#include "render.h"
#include "models.h"
#include "programs.h"
#include <string.h>

static const vec3s EYE = {{0, 25, 14}}; // from what it looks at

static struct {
    GLuint ground, shadows, solids, window;
    GLuint vertex_array, buffer, framebuffer, color, depth;
    int width, height;
} own;

// This state is set once. mote puts back whatever it changes.
bool render_start(const char *folder) {
    if (!opengl_load()) return false;
    gl.GenVertexArrays(1, &own.vertex_array);
    gl.BindVertexArray(own.vertex_array);
    gl.GenBuffers(1, &own.buffer);
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, own.buffer);
    gl.GenFramebuffers(1, &own.framebuffer);
    gl.GenTextures(1, &own.color);
    gl.GenTextures(1, &own.depth);
    gl.Enable(GL_CULL_FACE);
    return program_load(&own.ground, folder, "ground.vert", "ground.frag") &&
           program_load(&own.shadows, folder, "solid.vert", "ground.frag") &&
           program_load(&own.solids, folder, "solid.vert", "solid.frag") &&
           program_load(&own.window, folder, "window.vert", "window.frag");
}

bool render_is_software(void) { return strstr((const char *)gl.GetString(GL_RENDERER), "llvmpipe") != NULL; }

static void attach_texture(GLenum attachment, GLuint texture, GLint format, GLenum channels) {
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format, own.width, own.height, 0, channels, GL_FLOAT, NULL);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.FramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
}

static void open_framebuffer(int width, int height) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, own.framebuffer);
    if (width != own.width || height != own.height) {
        own.width = width;
        own.height = height;
        attach_texture(GL_DEPTH_ATTACHMENT, own.depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
        attach_texture(GL_COLOR_ATTACHMENT0, own.color, GL_RGBA16F, GL_RGBA);
    }
    gl.Viewport(0, 0, width, height);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    gl.Enable(GL_DEPTH_TEST);
    gl.Disable(GL_BLEND);
}

static void set_vector(GLuint program, const char *name, vec3s vector) {
    gl.Uniform3fv(gl.GetUniformLocation(program, name), 1, vector.raw);
}

static void use_lit(GLuint program, const Frame *frame, const Game *game) {
    const Car *car = &game->car;
    const Level *level = game->level;
    mat4s camera = glms_mat4_mul(frame->projection, frame->view);
    vec3s lights[LIGHT_COUNT][2];
    int light_count = 0;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        Light light = game_light(game, i);
        if (light.intensity == 0) continue;
        lights[light_count][0] = light.position;
        lights[light_count++][1] = glms_vec3_scale(glms_vec3_mul(light.color, light.color), light.intensity);
    }

    gl.UseProgram(program);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "camera"), 1, GL_FALSE, *camera.raw);
    gl.Uniform1i(gl.GetUniformLocation(program, "is_shadow"), program == own.shadows);
    gl.Uniform1i(gl.GetUniformLocation(program, "is_desert"), level->is_desert);
    set_vector(program, "eye", glms_vec3_add(game->focus, EYE));
    set_vector(program, "to_sun", level->to_sun);
    set_vector(program, "sun", level->sun);
    set_vector(program, "sky", level->sky);
    set_vector(program, "fog", level->fog);
    gl.Uniform2f(gl.GetUniformLocation(program, "fog_range"), level->fog_from, level->fog_to);
    gl.Uniform4f(gl.GetUniformLocation(program, "car"), car->position.x, car->position.z, -sinf(car->heading),
                 -cosf(car->heading));
    gl.Uniform1i(gl.GetUniformLocation(program, "light_count"), light_count);
    gl.Uniform3fv(gl.GetUniformLocation(program, "lights"), 2 * light_count, (const float *)lights);
}

Frame render_yard(const Game *game, int width, int height, bool is_hurried) {
    enum { SOLID_VERTICES = 8 * 9 };
    static Models models;
    Frame frame = {
        .view = glms_lookat(glms_vec3_add(game->focus, EYE), game->focus, (vec3s){{0, 1, 0}}),
        .projection = glms_perspective(glm_rad(38), (float)width / (float)height, 5, 100),
        .width = width,
        .height = height,
        .samples = (render_is_software() && is_hurried) || height > 1200 ? 1 : 2,
    };
    models_build(&models, game);
    gl.BufferData(GL_SHADER_STORAGE_BUFFER, sizeof models.solids, models.solids, GL_STREAM_DRAW);
    open_framebuffer(width * frame.samples, height * frame.samples);

    use_lit(own.solids, &frame, game);
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, SOLID_VERTICES, models.count);
    use_lit(own.shadows, &frame, game);
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, SOLID_VERTICES, models.count);
    use_lit(own.ground, &frame, game);
    gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return frame;
}

void render_to_window(const Frame *frame) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl.Viewport(0, 0, frame->width, frame->height);
    gl.Disable(GL_DEPTH_TEST);
    gl.UseProgram(own.window);
    gl.Uniform1i(gl.GetUniformLocation(own.window, "samples"), frame->samples);
    gl.Uniform2f(gl.GetUniformLocation(own.window, "size"), (float)frame->width, (float)frame->height);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
}
