#include "runtime/gpu/particles/tables.h"

#include "runtime/gpu/gl/buffer.h"

/* A kernel reads a whole record's worth of texels, even for a shorter record at the very end. */
enum { TEXEL_BYTES = 16, PADDING = RECORD_VECTORS, LEAST_TEXELS = 256 };

void mote_tables_bind(const MoteGpu *gpu, const MoteTables *tables) {
    mote_texel_list_bind(gpu, &tables->list, UNIT_TABLES);
}

/* Texels are written only once, since a queued dispatch may still read the old ones: see stream.h. */
static void append(MoteTables *tables, MoteTable *table) {
    table->address = (uint32_t)tables->end;
    mote_buffer_write(&tables->list.buffer, tables->end * TEXEL_BYTES, table->bytes,
                      (size_t)table->texels * TEXEL_BYTES);
    tables->end += table->texels;
}

/* Moves the tables to a new buffer, which has room for `more` texels and some to spare. */
static MoteStatus repack(MoteGpu *gpu, MoteTables *tables, size_t more) {
    size_t needed = tables->in_use + more + PADDING;
    size_t most = mote_texel_list_most(gpu);
    if (needed > most) return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "a world's effects have too many values for this GPU");
    size_t texels = MOTE_MIN(MOTE_MAX(needed + needed / 2, (size_t)LEAST_TEXELS), most);
    MoteBuffer buffer = {0};
    MOTE_TRY(mote_buffer_allocate(gpu, &buffer, texels * TEXEL_BYTES, GL_STATIC_DRAW));
    mote_texel_list_set(gpu, &tables->list, buffer, UNIT_TABLES, GL_RGBA32UI);
    tables->end = 0;
    for (MoteTable *table = tables->first; table; table = table->next) append(tables, table);
    return MOTE_OK;
}

/* `start` may be null. */
static MoteStatus add(MoteGpu *gpu, MoteTables *tables, const MoteTable *start, const void *bytes, size_t count,
                      MoteTable **table) {
    size_t before = start ? (size_t)start->texels * TEXEL_BYTES : 0;
    size_t texels = (before + count + TEXEL_BYTES - 1) / TEXEL_BYTES;
    MoteTable *made = calloc(1, sizeof *made + texels * TEXEL_BYTES);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteTable){.texels = (uint32_t)texels, .next = tables->first};
    if (start) memcpy(made->bytes, start->bytes, before);
    memcpy(made->bytes + before, bytes, count);
    bool fits = (tables->end + made->texels + PADDING) * TEXEL_BYTES <= tables->list.buffer.bytes;
    MoteStatus status = fits ? MOTE_OK : repack(gpu, tables, made->texels);
    if (status != MOTE_OK) {
        free(made);
        return status;
    }
    append(tables, made);
    if (tables->first) tables->first->previous = made;
    tables->first = *table = made;
    tables->in_use += made->texels;
    return MOTE_OK;
}

MoteStatus mote_table_add(MoteGpu *gpu, MoteTables *tables, const void *bytes, size_t count, MoteTable **table) {
    return add(gpu, tables, NULL, bytes, count, table);
}

MoteStatus mote_table_extend(MoteGpu *gpu, MoteTables *tables, const void *bytes, size_t count, MoteTable **table) {
    MoteTable *old = *table;
    MOTE_TRY(add(gpu, tables, old, bytes, count, table));
    mote_table_remove(gpu, tables, old);
    return MOTE_OK;
}

void mote_table_remove(MoteGpu *gpu, MoteTables *tables, MoteTable *table) {
    if (!table) return;
    *(table->previous ? &table->previous->next : &tables->first) = table->next;
    if (table->next) table->next->previous = table->previous;
    tables->in_use -= table->texels;
    free(table);
    if (!tables->first) {
        mote_texel_list_free(gpu, &tables->list);
        *tables = (MoteTables){0};
    } else if (tables->list.buffer.bytes > MOTE_MAX(4 * tables->in_use, (size_t)LEAST_TEXELS) * TEXEL_BYTES) {
        /* If there is no memory for a smaller buffer, the large one serves. */
        (void)repack(gpu, tables, 0);
    }
}
