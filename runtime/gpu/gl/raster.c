#include "runtime/gpu/gl/raster.h"

#include <string.h>

#include "runtime/base/array.h"
#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/driver/indexed_state.h"

/* The least that OpenGL 3.3 has of each, and the most that drivers give. */
enum { CLIP_DISTANCES = 8, DRAW_BUFFERS = 8 };

/* Of the compatibility profile, whose fixed functions that act after a fragment shader are these. */
enum { POINT_SMOOTH = 0x0B10, ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, CLAMP_FRAGMENT_COLOR = 0x891B };

/* Each has the first version of OpenGL and of OpenGL ES that knows it. */
#define V GLAD_MAKE_VERSION
enum { NEVER = V(99, 0) };
static const struct {
    GLenum name;
    int version, es_version;
} UNWANTED[] = {
    {GL_CULL_FACE},
    {GL_STENCIL_TEST},
    {GL_RASTERIZER_DISCARD},
    {GL_POLYGON_OFFSET_FILL},
    {GL_SAMPLE_COVERAGE},
    {GL_SAMPLE_ALPHA_TO_COVERAGE},
    {GL_DITHER},
    {GL_COLOR_LOGIC_OP, 0, NEVER},
    {GL_POLYGON_SMOOTH, 0, NEVER},
    {GL_PRIMITIVE_RESTART, 0, NEVER},
    {GL_SAMPLE_ALPHA_TO_ONE, 0, NEVER},
    {GL_SAMPLE_MASK, 0, V(3, 1)},
    {GL_SAMPLE_SHADING, V(4, 0), V(3, 2)},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, V(4, 3), NEVER}, /* WebGL cannot turn it off, so ES needs no more */
};
#undef V

static void restore_switch(const MoteSavedState *saved) { (saved->booleans[0] ? glEnable : glDisable)(saved->name); }

static void save_switch(GLenum name, bool was_on) {
    mote_state_guard_save(name, 0, restore_switch)->booleans[0] = was_on;
}

static void set_switch(GLenum name, bool on) {
    if ((bool)glIsEnabled(name) == on) return;
    save_switch(name, !on);
    (on ? glEnable : glDisable)(name);
}

static void set_switches(const MoteFeatures *features) {
    for (size_t i = 0; i < MOTE_COUNT(UNWANTED); i++) {
        if (features->version >= (features->is_es ? UNWANTED[i].es_version : UNWANTED[i].version))
            set_switch(UNWANTED[i].name, false);
    }
    if (features->is_es) return;
    for (GLenum i = 0; i < CLIP_DISTANCES; i++) set_switch(GL_CLIP_DISTANCE0 + i, false);
    set_switch(GL_MULTISAMPLE, true);
    if (features->has_depth_bounds) set_switch(GL_DEPTH_BOUNDS_TEST_EXT, false);
    if (features->is_compatible) set_switch(ALPHA_TEST, false);
    if (features->is_compatible) set_switch(POLYGON_STIPPLE, false);
}

static void restore_depth(const MoteSavedState *saved) {
    glDepthFunc((GLenum)saved->integers[0]);
    glDepthMask((GLboolean)saved->integers[1]);
}

static void save_what_draws_set(const MoteFeatures *features) {
    save_switch(GL_DEPTH_TEST, glIsEnabled(GL_DEPTH_TEST));
    if (features->has_depth_clamp) save_switch(GL_DEPTH_CLAMP, glIsEnabled(GL_DEPTH_CLAMP));
    if (!features->is_es) save_switch(GL_FRAMEBUFFER_SRGB, glIsEnabled(GL_FRAMEBUFFER_SRGB));
    mote_indexed_state_save(MOTE_BLENDS);
    mote_indexed_state_save(MOTE_BLEND_FACTORS);
    mote_indexed_state_save(MOTE_BLEND_EQUATIONS);
    mote_indexed_state_save(MOTE_COLOR_MASK);
    mote_indexed_state_save(MOTE_SCISSORS);
    if (mote_context_entered()->backend == MOTE_BACKEND_FRAGMENT) mote_indexed_state_save(MOTE_SCISSOR_BOX);
    MoteSavedState *saved = mote_state_guard_save(GL_DEPTH_FUNC, 0, restore_depth);
    saved->integers[0] = mote_gl_integer(GL_DEPTH_FUNC);
    saved->integers[1] = mote_gl_integer(GL_DEPTH_WRITEMASK);
}

static void set_depth_range(const MoteSavedState *range) {
    const MoteFeatures *features = mote_state_guard_features();
    if (features->viewports) {
        glDepthRangeIndexed(0, range->doubles[0], range->doubles[1]);
    } else if (features->is_es) {
        glDepthRangef((float)range->doubles[0], (float)range->doubles[1]);
    } else {
        glDepthRange(range->doubles[0], range->doubles[1]);
    }
}

static void use_whole_depth_range(const MoteFeatures *features) {
    GLfloat rounded[2] = {0, 1};
    if (features->is_es) glGetFloatv(GL_DEPTH_RANGE, rounded);
    GLdouble range[2] = {rounded[0], rounded[1]};
    if (!features->is_es) glGetDoublev(GL_DEPTH_RANGE, range);
    if (range[0] == 0 && range[1] == 1) return;
    memcpy(mote_state_guard_save(GL_DEPTH_RANGE, 0, set_depth_range)->doubles, range, sizeof range);
    set_depth_range(&(MoteSavedState){.doubles = {0, 1}});
}

static void restore_polygon_mode(const MoteSavedState *saved) {
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->integers[0]);
    if (saved->integers[1] != saved->integers[0]) glPolygonMode(GL_BACK, (GLenum)saved->integers[1]);
}

/* Only the compatibility profile has a mode for each side, and a core driver may give one value or two. */
static void fill_polygons(const MoteFeatures *features) {
    GLint modes[2] = {GL_FILL, GL_FILL};
    glGetIntegerv(GL_POLYGON_MODE, modes);
    if (!features->is_compatible) modes[1] = modes[0];
    if (modes[0] == GL_FILL && modes[1] == GL_FILL) return;
    memcpy(mote_state_guard_save(GL_POLYGON_MODE, 0, restore_polygon_mode)->integers, modes, sizeof modes);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void restore_provoking_vertex(const MoteSavedState *saved) { glProvokingVertex((GLenum)saved->integers[0]); }
static void restore_clamp(const MoteSavedState *saved) { glClampColor(saved->name, (GLenum)saved->integers[0]); }

static void set_choice(GLenum name, GLint wanted, MoteRestore *set) {
    GLint previous_index = mote_gl_integer(name);
    if (previous_index == wanted) return;
    mote_state_guard_save(name, 0, set)->integers[0] = previous_index;
    set(&(MoteSavedState){.name = name, .integers = {wanted}});
}

static void restore_clip_control(const MoteSavedState *saved) {
    glClipControl((GLenum)saved->integers[0], (GLenum)saved->integers[1]);
}

static void save_clip_control(void) {
    MoteSavedState *saved = mote_state_guard_save_anywhere(GL_CLIP_ORIGIN, 0, restore_clip_control);
    if (!saved) return;
    bool is_hosts = mote_state_guard_features()->is_hosts;
    saved->integers[0] = is_hosts ? mote_gl_integer(GL_CLIP_ORIGIN) : GL_LOWER_LEFT;
    saved->integers[1] = is_hosts ? mote_gl_integer(GL_CLIP_DEPTH_MODE) : GL_NEGATIVE_ONE_TO_ONE;
}

void mote_raster_set_zero_to_one(bool zero_to_one) {
    if (!mote_state_guard_features()->has_clip_control) return;
    save_clip_control();
    glClipControl(GL_LOWER_LEFT, zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

/* Nearly all of the asking comes before the setting, so that a threaded driver has little to catch up with. */
void mote_raster_prepare(void) {
    const MoteFeatures *features = mote_state_guard_features();
    if (!mote_state_guard_save(GL_NONE, 0, NULL)) return;
    save_what_draws_set(features);
    if (features->has_clip_control) save_clip_control();
    use_whole_depth_range(features);
    if (!features->is_es) fill_polygons(features);
    if (!features->is_es) set_choice(GL_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION, restore_provoking_vertex);
    if (features->is_compatible) set_choice(CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY, restore_clamp);
    set_switches(features);
    /* WebGL refuses a draw if a sampler has a texture of another kind, or the one drawn into, even if it is not read.
     */
    if (features->is_es) mote_unbind_hosts_textures();
    mote_indexed_state_set(MOTE_COLOR_MASK, (GLint[4]){1, 1, 1, 1});
    mote_indexed_state_set(MOTE_SCISSORS, (GLint[4]){0});
    mote_raster_set_depth_clamp(false);
}

/* The framebuffer that was bound was saved earlier, so it is bound again later. */
static void restore_draw_buffers(const MoteSavedState *saved) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)saved->integers[DRAW_BUFFERS]);
    glDrawBuffers(saved->integers[DRAW_BUFFERS + 1], (const GLenum *)saved->integers);
}

void mote_raster_drop_other_buffers(void) {
    GLint buffers[DRAW_BUFFERS] = {GL_NONE};
    int count = 1;
    for (int i = 1; i < MOTE_MIN(mote_state_guard_features()->most_draw_buffers, (int)DRAW_BUFFERS); i++) {
        buffers[i] = mote_gl_integer(GL_DRAW_BUFFER0 + (GLenum)i);
        if (buffers[i] != GL_NONE) count = i + 1;
    }
    MoteSavedState *saved = count > 1 ? mote_state_guard_save_anywhere(GL_DRAW_BUFFER0, 0, restore_draw_buffers) : NULL;
    if (!saved) return;
    buffers[0] = mote_gl_integer(GL_DRAW_BUFFER0);
    memcpy(saved->integers, buffers, sizeof buffers);
    saved->integers[DRAW_BUFFERS] = mote_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    saved->integers[DRAW_BUFFERS + 1] = count;
    glDrawBuffers(1, (const GLenum *)buffers);
}

static void set_viewport(const MoteSavedState *viewport) {
    const GLfloat *box = viewport->floats;
    if (mote_state_guard_features()->viewports) {
        glViewportIndexedfv(0, box);
    } else {
        glViewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
    }
}

void mote_raster_set_viewport(int x, int y, int width, int height) {
    MoteSavedState *saved = mote_state_guard_save_anywhere(GL_VIEWPORT, 0, set_viewport);
    if (saved) glGetFloatv(GL_VIEWPORT, saved->floats);
    set_viewport(&(MoteSavedState){.floats = {(float)x, (float)y, (float)width, (float)height}});
}

void mote_raster_set_blending(bool on) { mote_indexed_state_set(MOTE_BLENDS, (GLint[4]){on}); }

void mote_raster_set_blend_factors(GLenum source, GLenum destination, GLenum source_alpha, GLenum destination_alpha) {
    mote_indexed_state_set(MOTE_BLEND_FACTORS, (GLint[4]){(GLint)source, (GLint)destination, (GLint)source_alpha,
                                                          (GLint)destination_alpha});
}

void mote_raster_set_blend_equations(GLenum color, GLenum alpha) {
    mote_indexed_state_set(MOTE_BLEND_EQUATIONS, (GLint[4]){(GLint)color, (GLint)alpha});
}

void mote_raster_set_encoding(bool on) {
    if (!mote_state_guard_features()->is_es) (on ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
}

void mote_raster_set_depth_clamp(bool on) {
    if (mote_state_guard_features()->has_depth_clamp) (on ? glEnable : glDisable)(GL_DEPTH_CLAMP);
}

/* On OpenGL ES it always does. */
void mote_raster_size_points(void) {
    const MoteFeatures *features = mote_state_guard_features();
    if (features->is_es) return;
    if (!features->is_hosts) {
        glEnable(GL_PROGRAM_POINT_SIZE);
    } else if (mote_state_guard_save(GL_POINT_SIZE, 0, NULL)) {
        set_switch(GL_PROGRAM_POINT_SIZE, true);
        if (features->is_compatible) set_switch(POINT_SMOOTH, false);
    }
}
