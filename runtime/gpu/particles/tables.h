/* The tables of all of a world's emitters, in one list of texels. runtime/effect/table says what a table holds. */
#pragma once

#include "runtime/gpu/gl/storage/texel_list.h"

typedef struct MoteTable {
    uint32_t address, texels; /* the address may change whenever a table is added or removed */
    struct MoteTable *previous, *next;
    char bytes[];
} MoteTable;

/* All zeroes is none. */
typedef struct MoteTables {
    MoteTable *first;
    MoteTexelList list;
    size_t end, in_use; /* in texels */
} MoteTables;

MoteStatus mote_table_add(MoteGpu *gpu, MoteTables *tables, const void *bytes, size_t count, MoteTable **table);

/* Replaces a table with one that has more bytes at its end, filled out to a whole texel. */
MoteStatus mote_table_extend(MoteGpu *gpu, MoteTables *tables, const void *bytes, size_t count, MoteTable **table);

void mote_table_remove(MoteGpu *gpu, MoteTables *tables, MoteTable *table); /* which may be null */
void mote_tables_bind(const MoteGpu *gpu, const MoteTables *tables);
