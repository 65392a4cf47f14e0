#include "runtime/gpu/gl/stamps.h"

#include "runtime/gpu/gl/transfers.h"

enum { MOST_STAMPS = 1 << 14 };

void mote_stamps_add(MoteStamps *stamps) {
    if (!glQueryCounter) return;
    if (stamps->used == stamps->queries.count && !stamps->is_incomplete) {
        stamps->is_incomplete =
            stamps->used == MOST_STAMPS || MOTE_RESERVE(stamps->queries, stamps->used + 1) != MOTE_OK;
        if (!stamps->is_incomplete) glGenQueries(1, &stamps->queries.items[stamps->queries.count++]);
    }
    if (!stamps->is_incomplete) glQueryCounter(stamps->queries.items[stamps->used++], GL_TIMESTAMP);
}

bool mote_stamps_read(const MoteStamps *stamps, double *milliseconds) {
    *milliseconds = 0;
    if (stamps->is_incomplete) return false;
    if (stamps->used == 0) return true;
    mote_transfers_prepare_queries();
    GLuint available = 0;
    /* Queries of one kind finish in order. */
    glGetQueryObjectuiv(stamps->queries.items[stamps->used - 1], GL_QUERY_RESULT_AVAILABLE, &available);
    for (uint32_t i = 0; available && i + 1 < stamps->used; i += 2) {
        GLuint64 start = 0;
        GLuint64 stop = 0;
        glGetQueryObjectui64v(stamps->queries.items[i], GL_QUERY_RESULT, &start);
        glGetQueryObjectui64v(stamps->queries.items[i + 1], GL_QUERY_RESULT, &stop);
        *milliseconds += stop > start ? (double)(stop - start) / 1e6 : 0;
    }
    return available;
}

void mote_stamps_free(MoteStamps *stamps) {
    if (stamps->queries.count) glDeleteQueries((GLsizei)stamps->queries.count, stamps->queries.items);
    MOTE_FREE(stamps->queries);
}
