#include "bindings/viewer/vertices.h"

#include "runtime/gpu/gl/bind.h"

void vertices_open(Vertices *vertices, GLuint divisor) {
    glGenVertexArrays(1, &vertices->array);
    glGenBuffers(1, &vertices->buffer);
    glGenBuffers(1, &vertices->indices);
    mote_bind_vertex_array(vertices->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, vertices->indices);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, divisor);
    }
}

void vertices_close(Vertices *vertices) {
    if (!vertices->array) return;
    glDeleteVertexArrays(1, &vertices->array);
    glDeleteBuffers(2, (GLuint[]){vertices->buffer, vertices->indices});
}

void vertices_send(const Vertices *vertices, const void *data, size_t bytes, const void *indices, size_t index_bytes) {
    glBindVertexArray(vertices->array);
    glBindBuffer(GL_ARRAY_BUFFER, vertices->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_STREAM_DRAW);
    if (index_bytes) glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STREAM_DRAW);
    vertices_start_at(0);
}

void vertices_start_at(size_t first) {
    size_t start = first * sizeof(Vertex);
    /* NOLINTBEGIN(performance-no-int-to-ptr): GL takes these offsets as pointers. */
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), (const void *)start);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          (const void *)(start + offsetof(Vertex, color)));
    /* NOLINTEND(performance-no-int-to-ptr) */
}
