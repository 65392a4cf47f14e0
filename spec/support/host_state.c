/* Reads a context's state, as a table from each piece's name to its values in words. */
#include "spec/support/host_gl.h"

typedef struct Piece {
    const char *name;
    GLenum value;
    int since;    /* as in a Versioned */
    GLuint count; /* of its indices */
} Piece;

#define ONE(name) \
    { #name, GL_##name }
#define SINCE(since, name) \
    { #name, GL_##name, since }
#define EACH(since, name, count) \
    { #name, GL_##name, since, count }

/* clang-format off */
static const Piece PIECES[] = {
    ONE(ACTIVE_TEXTURE), ONE(CURRENT_PROGRAM), SINCE(41, PROGRAM_PIPELINE_BINDING), ONE(VERTEX_ARRAY_BINDING),
    ONE(DRAW_FRAMEBUFFER_BINDING), ONE(READ_FRAMEBUFFER_BINDING), ONE(RENDERBUFFER_BINDING), ONE(DRAW_BUFFER0),
    ONE(DRAW_BUFFER1), ONE(READ_BUFFER), ONE(ARRAY_BUFFER_BINDING), ONE(ELEMENT_ARRAY_BUFFER_BINDING),
    ONE(COPY_READ_BUFFER), ONE(COPY_WRITE_BUFFER), SINCE(33, TEXTURE_BUFFER), SINCE(40, DRAW_INDIRECT_BUFFER_BINDING),
    SINCE(43, DISPATCH_INDIRECT_BUFFER_BINDING), ONE(PIXEL_PACK_BUFFER_BINDING), ONE(PIXEL_UNPACK_BUFFER_BINDING),
    ONE(UNIFORM_BUFFER_BINDING), SINCE(43, SHADER_STORAGE_BUFFER_BINDING),

    ONE(PACK_ALIGNMENT), SINCE(33, PACK_SWAP_BYTES), ONE(PACK_ROW_LENGTH), ONE(PACK_SKIP_PIXELS), ONE(PACK_SKIP_ROWS),
    ONE(UNPACK_ALIGNMENT), SINCE(33, UNPACK_SWAP_BYTES), ONE(UNPACK_ROW_LENGTH), ONE(UNPACK_SKIP_PIXELS),
    ONE(UNPACK_SKIP_ROWS), ONE(UNPACK_IMAGE_HEIGHT), ONE(UNPACK_SKIP_IMAGES), SINCE(33, CLAMP_READ_COLOR),

    ONE(CULL_FACE), ONE(CULL_FACE_MODE), ONE(FRONT_FACE), SINCE(33, POLYGON_MODE), ONE(POLYGON_OFFSET_FILL),
    SINCE(33, POLYGON_SMOOTH), ONE(LINE_WIDTH), ONE(RASTERIZER_DISCARD), SINCE(33, PRIMITIVE_RESTART),
    SINCE(43, PRIMITIVE_RESTART_FIXED_INDEX), SINCE(33, PROVOKING_VERTEX), SINCE(33, CLIP_DISTANCE0),
    SINCE(33, CLIP_DISTANCE7), ONE(DEPTH_TEST), ONE(DEPTH_FUNC), ONE(DEPTH_WRITEMASK), SINCE(33, DEPTH_CLAMP),
    ONE(DEPTH_CLEAR_VALUE), ONE(STENCIL_TEST), ONE(STENCIL_FUNC), ONE(COLOR_CLEAR_VALUE), SINCE(33, COLOR_LOGIC_OP),
    ONE(DITHER), SINCE(33, FRAMEBUFFER_SRGB), SINCE(33, MULTISAMPLE), ONE(SAMPLE_ALPHA_TO_COVERAGE),
    SINCE(33, SAMPLE_ALPHA_TO_ONE), ONE(SAMPLE_COVERAGE), SINCE(33, SAMPLE_MASK), SINCE(40, SAMPLE_SHADING),
    SINCE(33, PROGRAM_POINT_SIZE), SINCE(33, POINT_SIZE),

    ONE(COLOR_WRITEMASK), ONE(BLEND), ONE(BLEND_SRC_RGB), ONE(BLEND_DST_RGB), ONE(BLEND_SRC_ALPHA), ONE(BLEND_DST_ALPHA),
    ONE(BLEND_EQUATION_RGB), ONE(BLEND_EQUATION_ALPHA), ONE(SCISSOR_TEST), ONE(SCISSOR_BOX), ONE(VIEWPORT),
    ONE(DEPTH_RANGE),

    EACH(33, COLOR_WRITEMASK, 3), EACH(40, BLEND_SRC_RGB, 3), EACH(40, BLEND_DST_RGB, 3), EACH(40, BLEND_SRC_ALPHA, 3),
    EACH(40, BLEND_DST_ALPHA, 3), EACH(40, BLEND_EQUATION_RGB, 3), EACH(40, BLEND_EQUATION_ALPHA, 3),
    EACH(41, SCISSOR_BOX, 3), EACH(42, IMAGE_BINDING_NAME, 2), EACH(42, IMAGE_BINDING_LEVEL, 2),
    EACH(42, IMAGE_BINDING_LAYERED, 2), EACH(42, IMAGE_BINDING_LAYER, 2), EACH(42, IMAGE_BINDING_ACCESS, 2),
    EACH(42, IMAGE_BINDING_FORMAT, 2), EACH(0, UNIFORM_BUFFER_BINDING, UNIFORM_BLOCKS),
    EACH(0, UNIFORM_BUFFER_START, UNIFORM_BLOCKS), EACH(0, UNIFORM_BUFFER_SIZE, UNIFORM_BLOCKS),
    EACH(43, SHADER_STORAGE_BUFFER_BINDING, STORAGE_BLOCKS), EACH(43, SHADER_STORAGE_BUFFER_START, STORAGE_BLOCKS),
    EACH(43, SHADER_STORAGE_BUFFER_SIZE, STORAGE_BLOCKS),
};

static const Piece OF_A_UNIT[] = {
    ONE(TEXTURE_BINDING_2D), ONE(TEXTURE_BINDING_2D_ARRAY), SINCE(33, TEXTURE_BINDING_BUFFER), ONE(SAMPLER_BINDING)};

static const Piece OLD[] = {
    {"ALPHA_TEST", ALPHA_TEST, 0}, {"POLYGON_STIPPLE", POLYGON_STIPPLE, 0}, {"RED_SCALE", RED_SCALE, 0},
    {"ALPHA_BIAS", ALPHA_BIAS, 0}, {"CLAMP_FRAGMENT_COLOR", CLAMP_FRAGMENT_COLOR, 0},
    {"POINT_SMOOTH", POINT_SMOOTH, 0}};
/* clang-format on */

static void put(lua_State *L, const char *name, GLuint index, const GLdouble values[4]) {
    lua_pushfstring(L, "%s %d", name, (int)index);
    lua_pushfstring(L, "%f %f %f %f", values[0], values[1], values[2], values[3]);
    lua_rawset(L, -3);
}

static void put_one(lua_State *L, Piece piece, GLuint index) {
    if (!has(piece.since)) return;
    GLfloat values[4] = {0};
    glGetFloatv(piece.value, values);
    put(L, piece.name, index, (GLdouble[]){values[0], values[1], values[2], values[3]});
}

static void put_piece(lua_State *L, Piece piece) {
    if (piece.count == 0) put_one(L, piece, UINT8_MAX);
    for (GLuint i = 0; has(piece.since) && i < piece.count; i++) {
        GLint values[4] = {0};
        glGetIntegeri_v(piece.value, i, values);
        put(L, piece.name, i, (GLdouble[]){values[0], values[1], values[2], values[3]});
    }
}

static void put_units(lua_State *L) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(OF_A_UNIT); i++) put_one(L, OF_A_UNIT[i], unit);
    }
    glActiveTexture((GLenum)active);
}

static void put_viewports(lua_State *L) {
    for (GLuint i = 0; i < 3; i++) {
        GLdouble range[4] = {0};
        GLfloat box[4] = {0};
        glGetDoublei_v(GL_DEPTH_RANGE, i, range);
        glGetFloati_v(GL_VIEWPORT, i, box);
        put(L, "DEPTH_RANGE", i, range);
        put(L, "VIEWPORT", i, (GLdouble[]){box[0], box[1], box[2], box[3]});
        put(L, "SCISSOR_TEST", i, (GLdouble[4]){glIsEnabledi(GL_SCISSOR_TEST, i)});
    }
}

static void put_desktop_state(lua_State *L) {
    for (size_t i = 0; is_compatible() && i < COUNT(OLD); i++) put_piece(L, OLD[i]);
    if (GLAD_GL_ARB_clip_control) put_piece(L, (Piece)ONE(CLIP_ORIGIN));
    if (GLAD_GL_ARB_clip_control) put_piece(L, (Piece)ONE(CLIP_DEPTH_MODE));
    if (GLAD_GL_ARB_query_buffer_object) put_piece(L, (Piece)ONE(QUERY_BUFFER_BINDING));
    if (GLAD_GL_EXT_depth_bounds_test) put_piece(L, (Piece)ONE(DEPTH_BOUNDS_TEST_EXT));
    if (has(41)) put_viewports(L);
    for (GLuint i = 0; i < 3; i++) put(L, "BLEND", i, (GLdouble[4]){glIsEnabledi(GL_BLEND, i)});
    GLint query = 0;
    glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &query);
    put(L, "CURRENT_QUERY", 0, (GLdouble[4]){query});
}

static int host_state(lua_State *L) {
    lua_newtable(L);
    for (size_t i = 0; i < COUNT(PIECES); i++) put_piece(L, PIECES[i]);
    if (can_pause_feedback()) put_piece(L, (Piece)ONE(TRANSFORM_FEEDBACK_ACTIVE));
    if (can_pause_feedback()) put_piece(L, (Piece)ONE(TRANSFORM_FEEDBACK_PAUSED));
    put_units(L);
    if (!is_es()) put_desktop_state(L);
    return 1;
}

static int host_error(lua_State *L) {
    lua_pushinteger(L, glGetError());
    return 1;
}

/* How many of the first thousand names are those of buffers or textures. */
static int host_objects(lua_State *L) {
    lua_Integer count = 0;
    for (GLuint name = 1; name <= 1000; name++) count += glIsBuffer(name) + glIsTexture(name);
    lua_pushinteger(L, count);
    return 1;
}

const luaL_Reg state_functions[] = {
    {"state", host_state}, {"error", host_error}, {"objects", host_objects}, {NULL, NULL}};
