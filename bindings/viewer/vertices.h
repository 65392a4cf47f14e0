/* The vertices of text and of the editor's interface, which are sent anew for each draw. */
#pragma once

#include <glad/gl.h>
#include <stddef.h>
#include <stdint.h>

/* Attributes 0 and 1 of a vertex shader. */
typedef struct Vertex {
    float place[4];
    uint8_t color[4];
} Vertex;

/* All zeroes has not been opened, and may be closed. */
typedef struct Vertices {
    GLuint array, buffer, indices;
} Vertices;

/* With a `divisor` of 1, each Vertex is an instance's. */
void vertices_open(Vertices *vertices, GLuint divisor);
void vertices_close(Vertices *vertices);

/* It leaves their vertex array bound. The indices are of 16 bits, and there may be none. */
void vertices_send(const Vertices *vertices, const void *data, size_t bytes, const void *indices, size_t index_bytes);

/* Makes index 0 stand for this one of those that were last sent. */
void vertices_start_at(size_t first);
