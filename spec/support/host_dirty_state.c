/* Leaves a context in the worst state that a game could. What it makes goes when the context does. */
#include "spec/support/host_gl.h"

enum { BUFFER_BYTES = 1 << 16, RANGE_BYTES = 256 };

static GLuint new_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    static GLfloat sevens[BUFFER_BYTES / sizeof(GLfloat)];
    for (size_t i = 0; i < COUNT(sevens); i++) sevens[i] = 7;
    glBufferData(target, BUFFER_BYTES, sevens, GL_STATIC_DRAW);
    return buffer;
}

static void bind_blocks(GLenum target, GLuint count) {
    GLuint buffer = new_buffer(target);
    for (GLuint i = 0; i < count; i++) {
        if (i % 3 == 0) glBindBufferBase(target, i, buffer);
        if (i % 3 == 1) glBindBufferRange(target, i, buffer, (GLintptr)i * RANGE_BYTES, RANGE_BYTES);
    }
    new_buffer(target);
}

static void bind_textures(void) {
    static const Versioned targets[] = {{GL_TEXTURE_2D_ARRAY}, {GL_TEXTURE_BUFFER, 33}, {GL_TEXTURE_2D}};
    GLuint texture = 0;
    for (GLuint unit = 0; unit < UNITS; unit++) {
        GLuint sampler = 0;
        glGenSamplers(1, &sampler);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, is_es() ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_BORDER);
        glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, 9);
        glBindSampler(unit, sampler);
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(targets); i++) {
            glGenTextures(1, &texture);
            if (has(targets[i].since)) glBindTexture(targets[i].name, texture);
        }
        for (int level = 0; level < 2; level++)
            glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, 2 - level, 2 - level, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
    if (has(42)) glBindImageTexture(0, texture, 1, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    glActiveTexture(GL_TEXTURE7);
}

static void bind_objects(void) {
    static const Versioned targets[] = {
        {GL_ARRAY_BUFFER},      {GL_ELEMENT_ARRAY_BUFFER},     {GL_COPY_READ_BUFFER},
        {GL_COPY_WRITE_BUFFER}, {GL_DRAW_INDIRECT_BUFFER, 40}, {GL_DISPATCH_INDIRECT_BUFFER, 43},
        {GL_PIXEL_PACK_BUFFER}, {GL_PIXEL_UNPACK_BUFFER},      {GL_TEXTURE_BUFFER, 33}};
    GLuint name = 0;
    bind_textures();
    if (has(43)) bind_blocks(GL_SHADER_STORAGE_BUFFER, STORAGE_BLOCKS);
    bind_blocks(GL_UNIFORM_BUFFER, UNIFORM_BLOCKS);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    for (size_t i = 0; i < COUNT(targets); i++) {
        if (has(targets[i].since)) new_buffer(targets[i].name);
    }
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
    if (is_es()) return;
    if (GLAD_GL_ARB_query_buffer_object) new_buffer(GL_QUERY_BUFFER);
    glGenQueries(1, &name);
    glBeginQuery(GL_TIME_ELAPSED, name);
    if (!has(41)) return;
    glGenProgramPipelines(1, &name);
    glBindProgramPipeline(name);
}

static void attach_shader(GLuint program, GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char *[]){is_es() ? "#version 300 es\n" : "#version 330\n", source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void record_feedback(void) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, "void main() { gl_Position = vec4(1.0); }");
    attach_shader(program, GL_FRAGMENT_SHADER, "void main() {}");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER));
    if (can_pause_feedback()) glBeginTransformFeedback(GL_POINTS);
}

static void set_values(void) {
    glScissor(1, 1, 2, 2);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_CONSTANT_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glStencilFunc(GL_NEVER, 1, 255);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonOffset(100, 1e7F);
    glSampleCoverage(0, GL_FALSE);
    if (is_es()) glDepthRangef(0.9F, 0.8F);
    if (is_es()) glEnable(GL_BLEND);
}

static void set_desktop_values(void) {
    glDepthRange(0.9, 0.8);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glEnablei(GL_BLEND, 1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPointSize(7);
    glPrimitiveRestartIndex(2);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glLogicOp(GL_SET);
    glSampleMaski(0, 0);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    if (GLAD_GL_ARB_clip_control) glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (GLAD_GL_EXT_depth_bounds_test) glDepthBoundsEXT(0.123, 0.124);
    if (!has(41)) return;
    glBlendFunci(1, GL_SRC_COLOR, GL_ZERO);
    glBlendEquationi(1, GL_MAX);
    glViewportIndexedf(1, 1, 2, 3, 4);
    glScissorIndexed(2, 4, 3, 2, 1);
    glDepthRangeIndexed(1, 0.25, 0.5);
}

static void set_old_state(bool on) {
    void (*transfer)(GLenum, GLfloat) = (void (*)(GLenum, GLfloat))eglGetProcAddress("glPixelTransferf");
    ((void (*)(GLenum, GLfloat))eglGetProcAddress("glAlphaFunc"))(GL_NEVER, 0);
    (on ? glEnable : glDisable)(ALPHA_TEST);
    (on ? glEnable : glDisable)(POINT_SMOOTH);
    (on ? glEnable : glDisable)(POLYGON_STIPPLE);
    transfer(RED_SCALE, on ? 0.5F : 1);
    transfer(ALPHA_BIAS, on ? -0.25F : 0);
    glClampColor(CLAMP_FRAGMENT_COLOR, on ? GL_TRUE : GL_FIXED_ONLY);
    glPolygonMode(GL_BACK, GL_POINT);
}

/* All that would spoil the host's own reading of its pixels. */
static void set_switches(bool on) {
    static const Versioned switches[] = {{GL_SCISSOR_TEST},
                                         {GL_CULL_FACE},
                                         {GL_STENCIL_TEST},
                                         {GL_DEPTH_TEST},
                                         {GL_DEPTH_CLAMP, 33},
                                         {GL_RASTERIZER_DISCARD},
                                         {GL_COLOR_LOGIC_OP, 33},
                                         {GL_POLYGON_OFFSET_FILL},
                                         {GL_POLYGON_SMOOTH, 33},
                                         {GL_PRIMITIVE_RESTART, 33},
                                         {GL_SAMPLE_ALPHA_TO_COVERAGE},
                                         {GL_SAMPLE_ALPHA_TO_ONE, 33},
                                         {GL_SAMPLE_COVERAGE},
                                         {GL_SAMPLE_MASK, 33},
                                         {GL_SAMPLE_SHADING, 40},
                                         {GL_FRAMEBUFFER_SRGB, 33},
                                         {GL_CLIP_DISTANCE0, 33},
                                         {GL_CLIP_DISTANCE7, 33}};
    static const Versioned layout[] = {{GL_PACK_SWAP_BYTES, 33}, {GL_PACK_ROW_LENGTH},       {GL_PACK_SKIP_PIXELS},
                                       {GL_PACK_SKIP_ROWS},      {GL_UNPACK_SWAP_BYTES, 33}, {GL_UNPACK_ROW_LENGTH},
                                       {GL_UNPACK_SKIP_PIXELS},  {GL_UNPACK_SKIP_ROWS},      {GL_UNPACK_IMAGE_HEIGHT},
                                       {GL_UNPACK_SKIP_IMAGES}};
    for (size_t i = 0; i < COUNT(switches); i++) {
        if (has(switches[i].since)) (on ? glEnable : glDisable)(switches[i].name);
    }
    for (size_t i = 0; i < COUNT(layout); i++) {
        if (has(layout[i].since)) glPixelStorei(layout[i].name, on);
    }
    if (!is_es()) (on ? glDisable : glEnable)(GL_MULTISAMPLE);
    if (!is_es() && GLAD_GL_EXT_depth_bounds_test) (on ? glEnable : glDisable)(GL_DEPTH_BOUNDS_TEST_EXT);
    glPixelStorei(GL_PACK_ALIGNMENT, on ? 8 : 4);
    glPixelStorei(GL_UNPACK_ALIGNMENT, on ? 8 : 4);
    if (is_compatible()) set_old_state(on);
}

/* It keeps the framebuffer that is bound for drawing, and the first viewport. */
static int host_dirty_state(lua_State *L) {
    (void)L;
    bind_objects();
    record_feedback();
    set_values();
    if (!is_es()) set_desktop_values();
    set_switches(true);
    return 0;
}

/* Undoes enough of that to read pixels. */
static int host_relent(lua_State *L) {
    (void)L;
    if (can_pause_feedback()) glEndTransformFeedback();
    if (!is_es()) glEndQuery(GL_TIME_ELAPSED);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (!is_es()) glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    set_switches(false);
    return 0;
}

/* blunder(error): makes a call that raises it. */
static int host_blunder(lua_State *L) {
    lua_Integer error = luaL_checkinteger(L, 1);
    if (error == GL_INVALID_ENUM) glEnable(GL_RED);
    if (error == GL_INVALID_VALUE) glViewport(0, 0, -1, -1);
    if (error == GL_INVALID_OPERATION) glEndQuery(GL_ANY_SAMPLES_PASSED);
    return 0;
}

/* forbid(true), in the compatibility profile, makes nearly every GL call an error until forbid(false). */
static int host_forbid(lua_State *L) {
    if (lua_toboolean(L, 1)) {
        ((void (*)(GLenum))eglGetProcAddress("glBegin"))(GL_POINTS);
    } else {
        eglGetProcAddress("glEnd")();
    }
    return 0;
}

/* Gives each of the first thousand shaders a source of the host's. */
static int host_relabel(lua_State *L) {
    (void)L;
    for (GLuint name = 1; name <= 1000; name++) {
        if (glIsShader(name)) glShaderSource(name, 1, (const char *[]){"// the host's"}, NULL);
    }
    return 0;
}

const luaL_Reg dirty_state_functions[] = {{"dirty_state", host_dirty_state}, {"relent", host_relent},
                                          {"blunder", host_blunder},         {"forbid", host_forbid},
                                          {"relabel", host_relabel},         {NULL, NULL}};
