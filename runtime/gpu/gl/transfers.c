#include "runtime/gpu/gl/transfers.h"

#include "runtime/base/array.h"
#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/driver/loader.h"

/* The compatibility profile can map, scale and bias each channel on its way. */
static const struct {
    GLenum name;
    GLfloat neutral;
} ARITHMETIC[] = {
    {0x0D10, 0}, /* GL_MAP_COLOR */
    {0x0D14, 1}, /* GL_RED_SCALE */
    {0x0D15, 0}, /* GL_RED_BIAS */
    {0x0D18, 1}, /* GL_GREEN_SCALE */
    {0x0D19, 0}, /* GL_GREEN_BIAS */
    {0x0D1A, 1}, /* GL_BLUE_SCALE */
    {0x0D1B, 0}, /* GL_BLUE_BIAS */
    {0x0D1C, 1}, /* GL_ALPHA_SCALE */
    {0x0D1D, 0}, /* GL_ALPHA_BIAS */
};

static void set_arithmetic(GLenum name, GLfloat value) {
    ((void (*)(GLenum, GLfloat))mote_loader_function("glPixelTransferf"))(name, value);
}

static void restore_arithmetic(const MoteSavedState *saved) { set_arithmetic(saved->name, saved->floats[0]); }

static void turn_arithmetic_off(void) {
    for (size_t i = 0; mote_state_guard_features()->is_compatible && i < MOTE_COUNT(ARITHMETIC); i++) {
        GLfloat current = ARITHMETIC[i].neutral;
        glGetFloatv(ARITHMETIC[i].name, &current);
        MoteSavedState *saved =
            current == ARITHMETIC[i].neutral ? NULL : mote_state_guard_save(ARITHMETIC[i].name, 0, restore_arithmetic);
        if (!saved) continue;
        saved->floats[0] = current;
        set_arithmetic(saved->name, ARITHMETIC[i].neutral);
    }
}

static void restore_layout(const MoteSavedState *saved) { glPixelStorei(saved->name, saved->integers[0]); }

static void set_layout(GLenum name, GLint value) {
    MoteSavedState *saved = mote_state_guard_save(name, 0, restore_layout);
    if (!saved) return;
    saved->integers[0] = mote_gl_integer(name);
    if (saved->integers[0] != value) glPixelStorei(name, value);
}

static void make_plain(GLenum buffer, const GLenum *layout, size_t count) {
    bool packs = buffer == GL_PIXEL_PACK_BUFFER;
    GLenum alignment = packs ? GL_PACK_ALIGNMENT : GL_UNPACK_ALIGNMENT;
    mote_bind_buffer(buffer, 0);
    if (mote_state_guard_has_saved(alignment, 0)) return;
    set_layout(alignment, 4);
    for (size_t i = 0; i < count; i++) set_layout(layout[i], 0);
    if (!mote_state_guard_features()->is_es) set_layout(packs ? GL_PACK_SWAP_BYTES : GL_UNPACK_SWAP_BYTES, 0);
    turn_arithmetic_off();
}

void mote_transfers_prepare_uploads(void) {
    static const GLenum layout[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
                                    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES};
    make_plain(GL_PIXEL_UNPACK_BUFFER, layout, MOTE_COUNT(layout));
}

static void restore_clamp(const MoteSavedState *saved) {
    glClampColor(GL_CLAMP_READ_COLOR, (GLenum)saved->integers[0]);
}

void mote_transfers_prepare_downloads(void) {
    static const GLenum layout[] = {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS};
    make_plain(GL_PIXEL_PACK_BUFFER, layout, MOTE_COUNT(layout));
    if (mote_state_guard_features()->is_es) return;
    MoteSavedState *saved = mote_state_guard_save(GL_CLAMP_READ_COLOR, 0, restore_clamp);
    if (!saved) return;
    saved->integers[0] = mote_gl_integer(GL_CLAMP_READ_COLOR);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

void mote_transfers_prepare_queries(void) {
    const MoteFeatures *features = mote_state_guard_features();
    if (features->is_hosts && features->has_query_buffers) mote_bind_buffer(GL_QUERY_BUFFER, 0);
}
