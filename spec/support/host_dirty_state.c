/* Leaves a context in the worst state that a game could. What it makes goes when the context does. */
#include "spec/support/host_gl.h"

enum { BUFFER_BYTES = 1 << 16, RANGE_BYTES = 256 };

static GLuint new_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, BUFFER_BYTES, NULL, GL_STATIC_DRAW);
    glClearBufferData(target, GL_R32F, GL_RED, GL_FLOAT, (float[]){7});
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
    static const GLenum targets[] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER, GL_TEXTURE_2D};
    GLuint texture = 0;
    for (GLuint unit = 0; unit < UNITS; unit++) {
        GLuint sampler = 0;
        glGenSamplers(1, &sampler);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
        glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, 9);
        glBindSampler(unit, sampler);
        glActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < COUNT(targets); i++) {
            glGenTextures(1, &texture);
            glBindTexture(targets[i], texture);
        }
        glTexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 2, 2);
    }
    glBindImageTexture(0, texture, 1, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    glActiveTexture(GL_TEXTURE7);
}

static void bind_objects(void) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER,      GL_ELEMENT_ARRAY_BUFFER, GL_COPY_READ_BUFFER,
                                     GL_COPY_WRITE_BUFFER, GL_DRAW_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER,
                                     GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER,  GL_TEXTURE_BUFFER};
    GLuint name = 0;
    bind_textures();
    bind_blocks(GL_SHADER_STORAGE_BUFFER, STORAGE_BLOCKS);
    bind_blocks(GL_UNIFORM_BUFFER, UNIFORM_BLOCKS);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    for (size_t i = 0; i < COUNT(targets); i++) new_buffer(targets[i]);
    if (GLAD_GL_ARB_query_buffer_object) new_buffer(GL_QUERY_BUFFER);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
    glGenProgramPipelines(1, &name);
    glBindProgramPipeline(name);
    glGenQueries(1, &name);
    glBeginQuery(GL_TIME_ELAPSED, name);
}

static void record_feedback(void) {
    const char *source = "#version 430\nvoid main() { gl_Position = vec4(1.0); }";
    GLuint program = glCreateProgram();
    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER));
    glBeginTransformFeedback(GL_POINTS);
}

static void set_values(void) {
    glScissor(1, 1, 2, 2);
    glViewportIndexedf(1, 1, 2, 3, 4);
    glDepthRange(0.9, 0.8);
    glDepthRangeIndexed(1, 0.25, 0.5);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_CONSTANT_ALPHA, GL_ONE);
    glBlendFunci(1, GL_SRC_COLOR, GL_ZERO);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glBlendEquationi(1, GL_MAX);
    glEnablei(GL_BLEND, 1);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glStencilFunc(GL_NEVER, 1, 255);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(100, 1e7F);
    glPrimitiveRestartIndex(2);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glLogicOp(GL_SET);
    glSampleCoverage(0, GL_FALSE);
    glSampleMaski(0, 0);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    if (GLAD_GL_ARB_clip_control) glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (GLAD_GL_EXT_depth_bounds_test) glDepthBoundsEXT(0.123, 0.124);
}

static void set_old_state(bool on) {
    void (*transfer)(GLenum, GLfloat) = (void (*)(GLenum, GLfloat))eglGetProcAddress("glPixelTransferf");
    ((void (*)(GLenum, GLfloat))eglGetProcAddress("glAlphaFunc"))(GL_NEVER, 0);
    (on ? glEnable : glDisable)(ALPHA_TEST);
    (on ? glEnable : glDisable)(POLYGON_STIPPLE);
    transfer(RED_SCALE, on ? 0.5F : 1);
    transfer(ALPHA_BIAS, on ? -0.25F : 0);
    glClampColor(CLAMP_FRAGMENT_COLOR, on ? GL_TRUE : GL_FIXED_ONLY);
    glPolygonMode(GL_BACK, GL_POINT);
}

/* All that would spoil the host's own reading of its pixels. */
static void set_switches(bool on) {
    static const GLenum switches[] = {GL_SCISSOR_TEST,
                                      GL_CULL_FACE,
                                      GL_STENCIL_TEST,
                                      GL_DEPTH_TEST,
                                      GL_DEPTH_CLAMP,
                                      GL_RASTERIZER_DISCARD,
                                      GL_COLOR_LOGIC_OP,
                                      GL_POLYGON_OFFSET_FILL,
                                      GL_POLYGON_SMOOTH,
                                      GL_PRIMITIVE_RESTART,
                                      GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_SAMPLE_ALPHA_TO_ONE,
                                      GL_SAMPLE_COVERAGE,
                                      GL_SAMPLE_MASK,
                                      GL_SAMPLE_SHADING,
                                      GL_FRAMEBUFFER_SRGB,
                                      GL_CLIP_DISTANCE0,
                                      GL_CLIP_DISTANCE7};
    static const GLenum layout[] = {GL_PACK_SWAP_BYTES,    GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,
                                    GL_PACK_SKIP_ROWS,     GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH,
                                    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_IMAGE_HEIGHT,
                                    GL_UNPACK_SKIP_IMAGES};
    for (size_t i = 0; i < COUNT(switches); i++) (on ? glEnable : glDisable)(switches[i]);
    for (size_t i = 0; i < COUNT(layout); i++) glPixelStorei(layout[i], on);
    (on ? glDisable : glEnable)(GL_MULTISAMPLE);
    if (GLAD_GL_EXT_depth_bounds_test) (on ? glEnable : glDisable)(GL_DEPTH_BOUNDS_TEST_EXT);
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
    set_switches(true);
    return 0;
}

/* Undoes enough of that to read pixels. */
static int host_relent(lua_State *L) {
    (void)L;
    glEndTransformFeedback();
    glEndQuery(GL_TIME_ELAPSED);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    set_switches(false);
    return 0;
}

/* blunder(error): makes a call that raises it. */
static int host_blunder(lua_State *L) {
    lua_Integer error = luaL_checkinteger(L, 1);
    if (error == GL_INVALID_ENUM) glEnable(GL_RED);
    if (error == GL_INVALID_VALUE) glViewport(0, 0, -1, -1);
    if (error == GL_INVALID_OPERATION) glEndQuery(GL_SAMPLES_PASSED);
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
