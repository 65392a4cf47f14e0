#include "runtime/assets/nearest.h"

#include "runtime/base/array.h"

enum { SMALL_BOX = 64, ROUNDS = 2 };

/* The two weights of the point of a + s ab + t ac that is nearest. In doubles, since slivers cancel badly. */
typedef struct Weights {
    double s, t;
} Weights;

typedef struct Products {
    double ab_ab, ab_ac, ac_ac, ab_ap, ac_ap;
} Products;

static double share(double part, double whole) { return part <= 0 ? 0 : part >= whole ? 1 : part / whole; }

/* The square of the distance, less that of |ap|. */
static double remoteness(Products p, Weights w) {
    return w.s * (w.s * p.ab_ab + 2 * (w.t * p.ab_ac - p.ab_ap)) + w.t * (w.t * p.ac_ac - 2 * p.ac_ap);
}

static Weights nearest_weights(Products p) {
    double whole = p.ab_ab * p.ac_ac - p.ab_ac * p.ab_ac;
    double s = p.ac_ac * p.ab_ap - p.ab_ac * p.ac_ap;
    double t = p.ab_ab * p.ac_ap - p.ab_ac * p.ab_ap;
    if (s > 0 && t > 0 && s + t < whole) return (Weights){s / whole, t / whole};
    double along_bc = share(p.ac_ap - p.ab_ap - p.ab_ac + p.ab_ab, p.ab_ab - 2 * p.ab_ac + p.ac_ac);
    const Weights edges[3] = {{share(p.ab_ap, p.ab_ab), 0}, {0, share(p.ac_ap, p.ac_ac)}, {1 - along_bc, along_bc}};
    Weights best = remoteness(p, edges[0]) < remoteness(p, edges[1]) ? edges[0] : edges[1];
    return remoteness(p, best) < remoteness(p, edges[2]) ? best : edges[2];
}

void mote_facet_offset(const MoteFacet *facet, const vec3 point, vec3 offset) {
    double ab[3];
    double ac[3];
    double ap[3];
    Products products = {0};
    for (int axis = 0; axis < 3; axis++) {
        double a = facet->corners[0][axis];
        ab[axis] = facet->corners[1][axis] - a;
        ac[axis] = facet->corners[2][axis] - a;
        ap[axis] = point[axis] - a;
        products.ab_ab += ab[axis] * ab[axis];
        products.ab_ac += ab[axis] * ac[axis];
        products.ac_ac += ac[axis] * ac[axis];
        products.ab_ap += ab[axis] * ap[axis];
        products.ac_ap += ac[axis] * ap[axis];
    }
    Weights w = nearest_weights(products);
    for (int axis = 0; axis < 3; axis++) offset[axis] = (float)(ap[axis] - w.s * ab[axis] - w.t * ac[axis]);
}

static float square_from(const MoteFacet *facet, const vec3 point) {
    vec3 offset;
    mote_facet_offset(facet, point, offset);
    return glm_vec3_norm2(offset);
}

static void offer(MoteNearest *grid, int32_t facet, const int at[3], size_t index) {
    float square = square_from(&grid->facets[facet], (vec3){(float)at[0], (float)at[1], (float)at[2]});
    if (square >= grid->squares[index]) return;
    grid->squares[index] = square;
    grid->owners[index] = facet;
}

void mote_nearest_clear(MoteNearest *grid) {
    for (size_t i = 0; i < mote_nearest_cells(grid); i++) {
        grid->squares[i] = FLT_MAX;
        grid->owners[i] = MOTE_NO_FACET;
    }
}

/* Both ends are in it. */
typedef struct Box {
    int low[3], high[3];
} Box;

/* Halves the box, so that a large slanting facet costs by its area and not by the volume around it. */
/* NOLINTNEXTLINE(misc-no-recursion): each call has half of the cells. */
static void add_within(MoteNearest *grid, int32_t facet, float reach, Box box) {
    vec3 centre;
    vec3 half;
    int cells = 1;
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = (float)(box.high[axis] - box.low[axis]) / 2;
        centre[axis] = (float)box.low[axis] + half[axis];
        cells *= box.high[axis] - box.low[axis] + 1;
        if (half[axis] > half[longest]) longest = axis;
    }
    if (sqrtf(square_from(&grid->facets[facet], centre)) > glm_vec3_norm(half) + reach) return;
    if (cells > SMALL_BOX) {
        Box second = box;
        box.high[longest] = (int)centre[longest];
        second.low[longest] = box.high[longest] + 1;
        add_within(grid, facet, reach, box);
        add_within(grid, facet, reach, second);
        return;
    }
    for (int z = box.low[2]; z <= box.high[2]; z++) {
        for (int y = box.low[1]; y <= box.high[1]; y++) {
            for (int x = box.low[0]; x <= box.high[0]; x++) {
                offer(grid, facet, (int[]){x, y, z}, mote_nearest_index(grid, x, y, z));
            }
        }
    }
}

void mote_nearest_add(MoteNearest *grid, int32_t facet, float reach) {
    const vec3 *corners = grid->facets[facet].corners;
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        float least = glm_min(glm_min(corners[0][axis], corners[1][axis]), corners[2][axis]);
        float greatest = glm_max(glm_max(corners[0][axis], corners[1][axis]), corners[2][axis]);
        box.low[axis] = MOTE_MAX((int)ceilf(least - reach), 0);
        box.high[axis] = MOTE_MIN((int)(greatest + reach), grid->size[axis] - 1);
    }
    add_within(grid, facet, reach, box);
}

/* Offers each cell the facet of the one before it along an axis, in the direction of `step`. */
static void sweep(MoteNearest *grid, int axis, int step) {
    const int *size = grid->size;
    ptrdiff_t behind = -step * (ptrdiff_t)mote_nearest_index(grid, axis == 0, axis == 1, axis == 2);
    const int first[3] = {step > 0 ? 0 : size[0] - 1, step > 0 ? 0 : size[1] - 1, step > 0 ? 0 : size[2] - 1};
    for (int z = axis == 2; z < size[2]; z++) {
        for (int y = axis == 1; y < size[1]; y++) {
            for (int x = axis == 0; x < size[0]; x++) {
                const int at[3] = {first[0] + step * x, first[1] + step * y, first[2] + step * z};
                size_t index = mote_nearest_index(grid, at[0], at[1], at[2]);
                int32_t facet = (grid->owners + index)[behind];
                if (facet != MOTE_NO_FACET && facet != grid->owners[index]) offer(grid, facet, at, index);
            }
        }
    }
}

void mote_nearest_spread(MoteNearest *grid) {
    for (int pass = 0; pass < 6 * ROUNDS; pass++) sweep(grid, pass / 2 % 3, pass % 2 ? -1 : 1);
}
