// The OpenGL that the game calls, which Windows gives only at run time. A larger game would use a loader such as glad.
#pragma once
#include <SDL_opengl.h>
#include <stdbool.h>

// clang-format off
#define OPENGL_FUNCTIONS(X) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBufferBase, GLenum, GLuint, GLuint) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum) \
    X(void, Clear, GLbitfield) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, DeleteShader, GLuint) \
    X(void, Disable, GLenum) \
    X(void, DrawArrays, GLenum, GLint, GLsizei) \
    X(void, DrawArraysInstanced, GLenum, GLint, GLsizei, GLsizei) \
    X(void, Enable, GLenum) \
    X(void, FramebufferTexture, GLenum, GLenum, GLuint, GLint) \
    X(void, GenBuffers, GLsizei, GLuint *) \
    X(void, GenFramebuffers, GLsizei, GLuint *) \
    X(void, GenTextures, GLsizei, GLuint *) \
    X(void, GenVertexArrays, GLsizei, GLuint *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    X(const GLubyte *, GetString, GLenum) \
    X(GLint, GetUniformLocation, GLuint, const GLchar *) \
    X(void, LinkProgram, GLuint) \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, Uniform1i, GLint, GLint) \
    X(void, Uniform2f, GLint, GLfloat, GLfloat) \
    X(void, Uniform3fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform4f, GLint, GLfloat, GLfloat, GLfloat, GLfloat) \
    X(void, UniformMatrix4fv, GLint, GLsizei, GLboolean, const GLfloat *) \
    X(void, UseProgram, GLuint) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)
// clang-format on

#define OPENGL_MEMBER(Result, name, ...) Result(GLAPIENTRY *name)(__VA_ARGS__);
typedef struct {
    OPENGL_FUNCTIONS(OPENGL_MEMBER)
} OpenGL;

extern OpenGL gl;

// Call it with the context current. It prints why it fails.
bool opengl_load(void);
