#include "runtime/gpu/gl/bind.h"

/* The name under which GL tells what is bound to a target. */
static GLenum binding_of(GLenum target) {
    switch (target) {
    case GL_ARRAY_BUFFER:
        return GL_ARRAY_BUFFER_BINDING;
    case GL_SHADER_STORAGE_BUFFER:
        return GL_SHADER_STORAGE_BUFFER_BINDING;
    case GL_UNIFORM_BUFFER:
        return GL_UNIFORM_BUFFER_BINDING;
    case GL_DRAW_INDIRECT_BUFFER:
        return GL_DRAW_INDIRECT_BUFFER_BINDING;
    case GL_DISPATCH_INDIRECT_BUFFER:
        return GL_DISPATCH_INDIRECT_BUFFER_BINDING;
    case GL_PIXEL_PACK_BUFFER:
        return GL_PIXEL_PACK_BUFFER_BINDING;
    case GL_PIXEL_UNPACK_BUFFER:
        return GL_PIXEL_UNPACK_BUFFER_BINDING;
    case GL_QUERY_BUFFER:
        return GL_QUERY_BUFFER_BINDING;
    case GL_TEXTURE_2D:
        return GL_TEXTURE_BINDING_2D;
    case GL_TEXTURE_2D_ARRAY:
        return GL_TEXTURE_BINDING_2D_ARRAY;
    case GL_TEXTURE_BUFFER:
        return GL_TEXTURE_BINDING_BUFFER;
    case GL_DRAW_FRAMEBUFFER:
        return GL_DRAW_FRAMEBUFFER_BINDING;
    case GL_READ_FRAMEBUFFER:
        return GL_READ_FRAMEBUFFER_BINDING;
    default: /* the two for copying go by their own names */
        return target;
    }
}

static GLuint object_of(const MoteSavedState *saved) { return (GLuint)saved->integers[0]; }

static void restore_buffer(const MoteSavedState *saved) { glBindBuffer(saved->name, object_of(saved)); }

static void save_buffer(GLenum target) {
    MoteSavedState *saved = mote_state_guard_save(target, 0, restore_buffer);
    if (saved) glGetIntegerv(binding_of(target), saved->integers);
}

void mote_bind_buffer(GLenum target, GLuint buffer) {
    save_buffer(target);
    glBindBuffer(target, buffer);
}

static void bind_block(GLenum target, GLuint binding, GLuint buffer, GLintptr offset, GLsizeiptr bytes) {
    if (bytes == 0) {
        glBindBufferBase(target, binding, buffer);
    } else {
        glBindBufferRange(target, binding, buffer, offset, bytes);
    }
}

static void restore_block(const MoteSavedState *saved) {
    GLenum target = saved->name == GL_UNIFORM_BUFFER_BINDING ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
    bind_block(target, saved->index, (GLuint)saved->range[0], saved->range[1], saved->range[2]);
}

/* Binding a block also binds its target, which is noted first so that it is restored last. */
static void save_block(GLenum target, GLuint binding) {
    save_buffer(target);
    MoteSavedState *saved = mote_state_guard_save(binding_of(target), binding, restore_block);
    if (!saved) return;
    GLint buffer = 0;
    glGetIntegeri_v(saved->name, binding, &buffer);
    saved->range[0] = buffer;
    if (!buffer) return;
    bool is_uniform = target == GL_UNIFORM_BUFFER;
    glGetInteger64i_v(is_uniform ? GL_UNIFORM_BUFFER_START : GL_SHADER_STORAGE_BUFFER_START, binding, &saved->range[1]);
    glGetInteger64i_v(is_uniform ? GL_UNIFORM_BUFFER_SIZE : GL_SHADER_STORAGE_BUFFER_SIZE, binding, &saved->range[2]);
}

void mote_bind_block(GLenum target, GLuint binding, GLuint buffer, size_t offset, size_t bytes) {
    save_block(target, binding);
    bind_block(target, binding, buffer, (GLintptr)offset, (GLsizeiptr)bytes);
}

static void restore_active_unit(const MoteSavedState *saved) { glActiveTexture(object_of(saved)); }
static void restore_sampler(const MoteSavedState *saved) { glBindSampler(saved->index, object_of(saved)); }

static void restore_texture(const MoteSavedState *saved) {
    glActiveTexture(GL_TEXTURE0 + saved->index);
    glBindTexture(saved->name, object_of(saved));
}

void mote_bind_texture(GLuint unit, GLenum target, GLuint texture) {
    MoteSavedState *saved = mote_state_guard_save(GL_ACTIVE_TEXTURE, 0, restore_active_unit);
    if (saved) glGetIntegerv(GL_ACTIVE_TEXTURE, saved->integers);
    glActiveTexture(GL_TEXTURE0 + unit);
    saved = mote_state_guard_save(target, unit, restore_texture);
    if (saved) glGetIntegerv(binding_of(target), saved->integers);
    saved = target == GL_TEXTURE_BUFFER ? NULL : mote_state_guard_save(GL_SAMPLER_BINDING, unit, restore_sampler);
    if (saved) glGetIntegerv(GL_SAMPLER_BINDING, saved->integers);
    if (saved && object_of(saved)) glBindSampler(unit, 0);
    glBindTexture(target, texture);
}

void mote_unbind_hosts_textures(void) {
    GLenum active = (GLenum)mote_gl_integer(GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < MOTE_TEXTURE_UNITS; unit++) {
        if (!mote_state_guard_has_saved(GL_TEXTURE_2D, unit)) mote_bind_texture(unit, GL_TEXTURE_2D, 0);
        if (!mote_state_guard_has_saved(GL_TEXTURE_2D_ARRAY, unit)) mote_bind_texture(unit, GL_TEXTURE_2D_ARRAY, 0);
    }
    glActiveTexture(active);
}

static void restore_image(const MoteSavedState *saved) {
    const GLint *previous_index = saved->integers;
    glBindImageTexture(saved->index, (GLuint)previous_index[0], previous_index[1], (GLboolean)previous_index[2],
                       previous_index[3], (GLenum)previous_index[4], (GLenum)previous_index[5]);
}

void mote_bind_image(GLuint unit, GLuint texture, GLenum format) {
    static const GLenum names[6] = {GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                    GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
    MoteSavedState *saved = mote_state_guard_save(GL_IMAGE_BINDING_NAME, unit, restore_image);
    for (int i = 0; saved && i < 6; i++) glGetIntegeri_v(names[i], unit, &saved->integers[i]);
    glBindImageTexture(unit, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
}

static void restore_program(const MoteSavedState *saved) {
    glUseProgram(object_of(saved));
    if (saved->integers[1]) glResumeTransformFeedback();
}

/* A program overrides the host's pipeline, which stays bound. None can be changed while feedback is being recorded. */
void mote_bind_program(GLuint program) {
    MoteSavedState *saved = mote_state_guard_save(GL_CURRENT_PROGRAM, 0, restore_program);
    if (saved) {
        saved->integers[0] = mote_gl_integer(GL_CURRENT_PROGRAM);
        saved->integers[1] = glPauseTransformFeedback && mote_gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                             !mote_gl_integer(GL_TRANSFORM_FEEDBACK_PAUSED);
        if (saved->integers[1]) glPauseTransformFeedback();
    }
    glUseProgram(program);
}

static void restore_vertex_array(const MoteSavedState *saved) { glBindVertexArray(object_of(saved)); }

void mote_bind_vertex_array(GLuint vertex_array) {
    MoteSavedState *saved = mote_state_guard_save(GL_VERTEX_ARRAY_BINDING, 0, restore_vertex_array);
    if (saved) glGetIntegerv(GL_VERTEX_ARRAY_BINDING, saved->integers);
    glBindVertexArray(vertex_array);
}

static void restore_framebuffer(const MoteSavedState *saved) { glBindFramebuffer(saved->name, object_of(saved)); }

void mote_bind_framebuffer(GLenum target, GLuint framebuffer) {
    MoteSavedState *saved = mote_state_guard_save_anywhere(target, 0, restore_framebuffer);
    if (saved) glGetIntegerv(binding_of(target), saved->integers);
    glBindFramebuffer(target, framebuffer);
}
