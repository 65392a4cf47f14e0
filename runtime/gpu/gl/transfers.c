#include "runtime/gpu/gl/transfers.h"

#include "runtime/base/array.h"
#include "runtime/gpu/gl/bind.h"

/* The compatibility profile can map, scale and bias each channel on its way. */
static const struct {
    GLenum name;
    GLfloat plain;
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
    ((void (*)(GLenum, GLfloat))mote_context_function("glPixelTransferf"))(name, value);
}

static void restore_arithmetic(const MoteNote *note) { set_arithmetic(note->name, note->floats[0]); }

static void turn_arithmetic_off(void) {
    for (size_t i = 0; mote_loan_features()->is_compatible && i < MOTE_COUNT(ARITHMETIC); i++) {
        GLfloat was = ARITHMETIC[i].plain;
        glGetFloatv(ARITHMETIC[i].name, &was);
        MoteNote *note = was == ARITHMETIC[i].plain ? NULL : mote_loan_note(ARITHMETIC[i].name, 0, restore_arithmetic);
        if (!note) continue;
        note->floats[0] = was;
        set_arithmetic(note->name, ARITHMETIC[i].plain);
    }
}

static void restore_layout(const MoteNote *note) { glPixelStorei(note->name, note->integers[0]); }

static void make_plain(GLenum buffer, const GLenum *layout, size_t count) {
    for (size_t i = 0; i < count; i++) {
        MoteNote *note = mote_loan_note(layout[i], 0, restore_layout);
        if (!note) return;
        note->integers[0] = mote_gl_integer(layout[i]);
        if (note->integers[0]) glPixelStorei(layout[i], 0);
    }
    turn_arithmetic_off();
    mote_bind_buffer(buffer, 0);
}

void mote_transfers_borrow_uploads(void) {
    static const GLenum layout[] = {GL_UNPACK_SWAP_BYTES,  GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                                    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES};
    make_plain(GL_PIXEL_UNPACK_BUFFER, layout, MOTE_COUNT(layout));
}

static void restore_clamp(const MoteNote *note) { glClampColor(GL_CLAMP_READ_COLOR, (GLenum)note->integers[0]); }

void mote_transfers_borrow_downloads(void) {
    static const GLenum layout[] = {GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS};
    make_plain(GL_PIXEL_PACK_BUFFER, layout, MOTE_COUNT(layout));
    MoteNote *note = mote_loan_note(GL_CLAMP_READ_COLOR, 0, restore_clamp);
    if (!note) return;
    note->integers[0] = mote_gl_integer(GL_CLAMP_READ_COLOR);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

void mote_transfers_borrow_queries(void) {
    const MoteFeatures *features = mote_loan_features();
    if (features->is_hosts && features->has_query_buffers) mote_bind_buffer(GL_QUERY_BUFFER, 0);
}
