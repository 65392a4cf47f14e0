#include "runtime/gpu/gl/raster.h"

#include <string.h>

#include "runtime/base/array.h"

/* The least that GL 4.3 has of each, and the most that drivers give. */
enum { CLIP_DISTANCES = 8, DRAW_BUFFERS = 8 };

/* Of the compatibility profile, whose fixed functions that act after a fragment shader are these. */
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, CLAMP_FRAGMENT_COLOR = 0x891B };

static const GLenum UNWANTED[] = {
    GL_CULL_FACE,           GL_STENCIL_TEST,    GL_RASTERIZER_DISCARD,       GL_COLOR_LOGIC_OP,
    GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,  GL_PRIMITIVE_RESTART,        GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING,      GL_DITHER,
};

static void restore_switch(const MoteSavedState *saved) { (saved->booleans[0] ? glEnable : glDisable)(saved->name); }

static void restore_first_switch(const MoteSavedState *saved) {
    (saved->booleans[0] ? glEnablei : glDisablei)(saved->name, 0);
}

static void save_switch(GLenum name, bool was_on, MoteRestore *restore) {
    mote_state_guard_save(name, 0, restore)->booleans[0] = was_on;
}

static void set_switch(GLenum name, bool on) {
    if ((bool)glIsEnabled(name) == on) return;
    save_switch(name, !on, restore_switch);
    (on ? glEnable : glDisable)(name);
}

static void set_switches(const MoteFeatures *features) {
    for (size_t i = 0; i < MOTE_COUNT(UNWANTED); i++) set_switch(UNWANTED[i], false);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++) set_switch(GL_CLIP_DISTANCE0 + i, false);
    set_switch(GL_MULTISAMPLE, true);
    if (features->has_depth_bounds) set_switch(GL_DEPTH_BOUNDS_TEST_EXT, false);
    if (features->is_compatible) set_switch(ALPHA_TEST, false);
    if (features->is_compatible) set_switch(POLYGON_STIPPLE, false);
    if (!glIsEnabledi(GL_SCISSOR_TEST, 0)) return;
    save_switch(GL_SCISSOR_TEST, true, restore_first_switch);
    glDisablei(GL_SCISSOR_TEST, 0);
}

/* An advanced equation is one for colour and alpha alike, and cannot be set apart. */
static void restore_blending(const MoteSavedState *saved) {
    const GLint *previous_index = saved->integers;
    glBlendFuncSeparatei(0, (GLenum)previous_index[0], (GLenum)previous_index[1], (GLenum)previous_index[2],
                         (GLenum)previous_index[3]);
    if (previous_index[4] == previous_index[5]) {
        glBlendEquationi(0, (GLenum)previous_index[4]);
    } else {
        glBlendEquationSeparatei(0, (GLenum)previous_index[4], (GLenum)previous_index[5]);
    }
}

static void restore_depth(const MoteSavedState *saved) {
    glDepthFunc((GLenum)saved->integers[0]);
    glDepthMask((GLboolean)saved->integers[1]);
}

static void save_what_draws_set(void) {
    static const GLenum switches[] = {GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB};
    static const GLenum blending[6] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    for (size_t i = 0; i < MOTE_COUNT(switches); i++)
        save_switch(switches[i], glIsEnabled(switches[i]), restore_switch);
    save_switch(GL_BLEND, glIsEnabledi(GL_BLEND, 0), restore_first_switch);
    MoteSavedState *saved = mote_state_guard_save(GL_BLEND_SRC_RGB, 0, restore_blending);
    for (int i = 0; i < 6; i++) glGetIntegeri_v(blending[i], 0, &saved->integers[i]);
    saved = mote_state_guard_save(GL_DEPTH_FUNC, 0, restore_depth);
    saved->integers[0] = mote_gl_integer(GL_DEPTH_FUNC);
    saved->integers[1] = mote_gl_integer(GL_DEPTH_WRITEMASK);
}

static void restore_color_mask(const MoteSavedState *saved) {
    glColorMaski(saved->index, saved->booleans[0], saved->booleans[1], saved->booleans[2], saved->booleans[3]);
}

static void set_color_mask(GLuint buffer, GLboolean writes) {
    MoteSavedState *saved = mote_state_guard_save(GL_COLOR_WRITEMASK, buffer, restore_color_mask);
    if (!saved) return;
    glGetBooleani_v(GL_COLOR_WRITEMASK, buffer, saved->booleans);
    if (memcmp(saved->booleans, (GLboolean[]){writes, writes, writes, writes}, sizeof saved->booleans) == 0) {
        saved->restore = NULL;
    } else {
        glColorMaski(buffer, writes, writes, writes, writes);
    }
}

static void restore_depth_range(const MoteSavedState *saved) {
    glDepthRangeIndexed(0, saved->doubles[0], saved->doubles[1]);
}

static void use_whole_depth_range(void) {
    GLdouble range[2] = {0, 1};
    glGetDoublei_v(GL_DEPTH_RANGE, 0, range);
    if (range[0] == 0 && range[1] == 1) return;
    memcpy(mote_state_guard_save(GL_DEPTH_RANGE, 0, restore_depth_range)->doubles, range, sizeof range);
    glDepthRangeIndexed(0, 0, 1);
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
    save_what_draws_set();
    if (features->has_clip_control) save_clip_control();
    set_color_mask(0, GL_TRUE);
    use_whole_depth_range();
    fill_polygons(features);
    set_choice(GL_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION, restore_provoking_vertex);
    if (features->is_compatible) set_choice(CLAMP_FRAGMENT_COLOR, GL_FIXED_ONLY, restore_clamp);
    set_switches(features);
    glDisable(GL_DEPTH_CLAMP);
}

void mote_raster_mask_other_buffers(void) {
    for (GLuint i = 1; i < DRAW_BUFFERS; i++) {
        if (mote_gl_integer(GL_DRAW_BUFFER0 + i) != GL_NONE) set_color_mask(i, GL_FALSE);
    }
}

static void restore_viewport(const MoteSavedState *saved) { glViewportIndexedfv(0, saved->floats); }

void mote_raster_set_viewport(int x, int y, int width, int height) {
    MoteSavedState *saved = mote_state_guard_save_anywhere(GL_VIEWPORT, 0, restore_viewport);
    if (saved) glGetFloati_v(GL_VIEWPORT, 0, saved->floats);
    glViewportIndexedf(0, (float)x, (float)y, (float)width, (float)height);
}
