/* Finds the nearest triangle to each cell of a grid. Lengths are in cells, and a cell is the point at its indices. */
#pragma once

#include <cglm/cglm.h>
#include <stddef.h>
#include <stdint.h>

enum { MOTE_NO_FACET = -1 };

typedef struct MoteFacet {
    vec3 corners[3];
} MoteFacet;

typedef struct MoteNearest {
    int size[3];
    const MoteFacet *facets;
    float *squares; /* of each cell's distance from its facet */
    int32_t *owners;
} MoteNearest;

static inline size_t mote_nearest_cells(const MoteNearest *grid) {
    return (size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2];
}

static inline size_t mote_nearest_index(const MoteNearest *grid, int x, int y, int z) {
    return (size_t)x + (size_t)grid->size[0] * ((size_t)y + (size_t)grid->size[1] * (size_t)z);
}

/* The way from the facet's nearest point to this one. */
void mote_facet_offset(const MoteFacet *facet, const vec3 point, vec3 offset);

void mote_nearest_clear(MoteNearest *grid);

/* Offers a facet to at least the cells within `reach` of it. */
void mote_nearest_add(MoteNearest *grid, int32_t facet, float reach);

/* Hands facets on from neighbour to neighbour, until every cell has the nearest or one that is almost as near. */
void mote_nearest_spread(MoteNearest *grid);
