#include "runtime/gpu/gl/bind.h"

/* The name under which GL tells what is bound to a target. */
static GLenum binding_of(GLenum target) {
    switch (target) {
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

static GLuint object_of(const MoteNote *note) { return (GLuint)note->integers[0]; }

static void restore_buffer(const MoteNote *note) { glBindBuffer(note->name, object_of(note)); }

static void note_buffer(GLenum target) {
    MoteNote *note = mote_loan_note(target, 0, restore_buffer);
    if (note) glGetIntegerv(binding_of(target), note->integers);
}

void mote_bind_buffer(GLenum target, GLuint buffer) {
    note_buffer(target);
    glBindBuffer(target, buffer);
}

static void bind_block(GLenum target, GLuint binding, GLuint buffer, GLintptr offset, GLsizeiptr bytes) {
    if (bytes == 0) {
        glBindBufferBase(target, binding, buffer);
    } else {
        glBindBufferRange(target, binding, buffer, offset, bytes);
    }
}

static void restore_block(const MoteNote *note) {
    GLenum target = note->name == GL_UNIFORM_BUFFER_BINDING ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
    bind_block(target, note->index, (GLuint)note->range[0], note->range[1], note->range[2]);
}

/* Binding a block also binds its target, which is noted first so that it is restored last. */
static void note_block(GLenum target, GLuint binding) {
    note_buffer(target);
    MoteNote *note = mote_loan_note(binding_of(target), binding, restore_block);
    if (!note) return;
    GLint buffer = 0;
    glGetIntegeri_v(note->name, binding, &buffer);
    note->range[0] = buffer;
    if (!buffer) return;
    bool is_uniform = target == GL_UNIFORM_BUFFER;
    glGetInteger64i_v(is_uniform ? GL_UNIFORM_BUFFER_START : GL_SHADER_STORAGE_BUFFER_START, binding, &note->range[1]);
    glGetInteger64i_v(is_uniform ? GL_UNIFORM_BUFFER_SIZE : GL_SHADER_STORAGE_BUFFER_SIZE, binding, &note->range[2]);
}

void mote_bind_block(GLenum target, GLuint binding, GLuint buffer, size_t offset, size_t bytes) {
    note_block(target, binding);
    bind_block(target, binding, buffer, (GLintptr)offset, (GLsizeiptr)bytes);
}

static void restore_active_unit(const MoteNote *note) { glActiveTexture(object_of(note)); }
static void restore_sampler(const MoteNote *note) { glBindSampler(note->index, object_of(note)); }

static void restore_texture(const MoteNote *note) {
    glActiveTexture(GL_TEXTURE0 + note->index);
    glBindTexture(note->name, object_of(note));
}

void mote_bind_texture(GLuint unit, GLenum target, GLuint texture) {
    MoteNote *note = mote_loan_note(GL_ACTIVE_TEXTURE, 0, restore_active_unit);
    if (note) glGetIntegerv(GL_ACTIVE_TEXTURE, note->integers);
    glActiveTexture(GL_TEXTURE0 + unit);
    note = mote_loan_note(target, unit, restore_texture);
    if (note) glGetIntegerv(binding_of(target), note->integers);
    note = target == GL_TEXTURE_BUFFER ? NULL : mote_loan_note(GL_SAMPLER_BINDING, unit, restore_sampler);
    if (note) glGetIntegerv(GL_SAMPLER_BINDING, note->integers);
    if (note && object_of(note)) glBindSampler(unit, 0);
    glBindTexture(target, texture);
}

static void restore_image(const MoteNote *note) {
    const GLint *was = note->integers;
    glBindImageTexture(note->index, (GLuint)was[0], was[1], (GLboolean)was[2], was[3], (GLenum)was[4], (GLenum)was[5]);
}

void mote_bind_image(GLuint unit, GLuint texture, GLenum format) {
    static const GLenum names[6] = {GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                    GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
    MoteNote *note = mote_loan_note(GL_IMAGE_BINDING_NAME, unit, restore_image);
    for (int i = 0; note && i < 6; i++) glGetIntegeri_v(names[i], unit, &note->integers[i]);
    glBindImageTexture(unit, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
}

static void restore_program(const MoteNote *note) {
    glUseProgram(object_of(note));
    if (note->integers[1]) glResumeTransformFeedback();
}

/* A program overrides the host's pipeline, which stays bound. None can be changed while feedback is being recorded. */
void mote_bind_program(GLuint program) {
    MoteNote *note = mote_loan_note(GL_CURRENT_PROGRAM, 0, restore_program);
    if (note) {
        note->integers[0] = mote_gl_integer(GL_CURRENT_PROGRAM);
        note->integers[1] =
            mote_gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) && !mote_gl_integer(GL_TRANSFORM_FEEDBACK_PAUSED);
        if (note->integers[1]) glPauseTransformFeedback();
    }
    glUseProgram(program);
}

static void restore_vertex_array(const MoteNote *note) { glBindVertexArray(object_of(note)); }

void mote_bind_vertex_array(GLuint vertex_array) {
    MoteNote *note = mote_loan_note(GL_VERTEX_ARRAY_BINDING, 0, restore_vertex_array);
    if (note) glGetIntegerv(GL_VERTEX_ARRAY_BINDING, note->integers);
    glBindVertexArray(vertex_array);
}

static void restore_framebuffer(const MoteNote *note) { glBindFramebuffer(note->name, object_of(note)); }

void mote_bind_framebuffer(GLenum target, GLuint framebuffer) {
    MoteNote *note = mote_loan_note_anywhere(target, 0, restore_framebuffer);
    if (note) glGetIntegerv(binding_of(target), note->integers);
    glBindFramebuffer(target, framebuffer);
}
