/* Bakes a mesh to signed distances. Outside is whatever can be reached from beyond the mesh, so winding and overlaps do
 * not matter, and cracks under a cell wide are sealed. A grid cannot hold a wall that is thinner than its cells, so a
 * face with no solid behind it gets a skin. Lengths are in cells. */
#include "runtime/assets/mesh.h"
#include "runtime/assets/nearest.h"

enum { MOST_CELLS = 1 << 19, LONGEST_SIDE = 512, MARGIN = 3 };

/* The work grows with the faces' area and their edges' length. A mesh with more than this gets larger cells. */
static const double MOST_AREA = 2e6;
static const double MOST_EDGE = 4e6;

static const double SMALLEST_MESH = 1e-6;

/* One of any two neighbours with a face between them is this near to it. */
static const float WALL = 0.501F;

/* Interpolation can add half a cell to a distance. So a solid holds where it is deeper than that, and so does a skin.
 */
static const float DEEP = 0.6F;
static const float SKIN = 0.75F;

/* Within this, every cell has the very nearest face. */
static const float EXACT_REACH = 1.25F;

/* The least cosine between the ways to two cells from their faces, for them to be on the same side. */
static const float SAME_SIDE = 0.3F;

typedef enum Side { INSIDE, REACHED, BESIDE_REACHED } Side;

typedef struct Bake {
    MoteNearest nearest;
    MoteFacet *facets;
    int32_t facet_count;
    bool *is_thin; /* of each facet */
    uint8_t *sides;
    uint32_t *queue;
    float *distances;
} Bake;

static double count_cells(const double extent[3], double width, double size[3]) {
    for (int axis = 0; axis < 3; axis++) size[axis] = ceil(extent[axis] / width) + 2 * MARGIN + 1;
    return size[0] * size[1] * size[2];
}

static double least_width(const MoteMesh *mesh) {
    double area = 0;
    double edge = 0;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        MoteTriangle triangle = mesh->triangles.items[i];
        double normal[3];
        area += mote_mesh_area(mesh, triangle, normal);
        for (int corner = 0; corner < 3; corner++) {
            edge += glm_vec3_distance((float *)mote_mesh_position(mesh, triangle.corners[corner]),
                                      (float *)mote_mesh_position(mesh, triangle.corners[(corner + 1) % 3]));
        }
    }
    return fmax(sqrt(area / MOST_AREA), edge / MOST_EDGE);
}

/* Makes the grid around the mesh, and gives the width of its cells. */
static MoteStatus lay_out(const MoteMesh *mesh, MoteResource *grid, double *width) {
    double extent[3];
    double size[3];
    double longest = 0;
    double farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        extent[axis] = (double)mesh->high[axis] - mesh->low[axis];
        longest = fmax(longest, extent[axis]);
        farthest = fmax(farthest, fmaxf(-mesh->low[axis], mesh->high[axis]));
    }
    if (longest < SMALLEST_MESH) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "the mesh is under %g across", SMALLEST_MESH);
    /* Floats must tell the cells apart, even in a mesh that is far from its origin. */
    *width = fmax(fmax(longest / LONGEST_SIDE, least_width(mesh)), 4 * FLT_EPSILON * farthest);
    while (count_cells(extent, *width, size) > MOST_CELLS) *width *= 1.01;
    for (int axis = 0; axis < 3; axis++) {
        double spare = ((size[axis] - 1) * *width - extent[axis]) / 2;
        grid->low[axis] = (float)(mesh->low[axis] - spare);
        grid->high[axis] = (float)(mesh->high[axis] + spare);
    }
    return mote_grid_create(grid, size, 1);
}

static void find_nearest(Bake *bake, const MoteMesh *mesh, const float low[3], double width) {
    mote_nearest_clear(&bake->nearest);
    for (int32_t i = 0; i < bake->facet_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const float *at = mote_mesh_position(mesh, mesh->triangles.items[i].corners[corner]);
            for (int axis = 0; axis < 3; axis++) {
                bake->facets[i].corners[corner][axis] = (float)(((double)at[axis] - low[axis]) / width);
            }
        }
        mote_nearest_add(&bake->nearest, i, EXACT_REACH);
    }
    mote_nearest_spread(&bake->nearest);
}

/* The margin is all outside, so it does no harm that a step off the end of a row lands on the next. */
static void flood(Bake *bake) {
    const MoteNearest *nearest = &bake->nearest;
    size_t cells = mote_nearest_cells(nearest);
    const size_t strides[3] = {1, mote_nearest_index(nearest, 0, 1, 0), mote_nearest_index(nearest, 0, 0, 1)};
    size_t count = 1;
    bake->sides[0] = REACHED;
    for (size_t taken = 0; taken < count; taken++) {
        for (int way = 0; way < 6; way++) {
            size_t next = way % 2 ? bake->queue[taken] - strides[way / 2] : bake->queue[taken] + strides[way / 2];
            if (next >= cells || bake->sides[next] == REACHED || nearest->squares[next] <= WALL * WALL) continue;
            bake->sides[next] = REACHED;
            bake->queue[count++] = (uint32_t)next;
        }
    }
}

/* One of the 27 cells around a cell, which must not be on the grid's edge. */
static size_t neighbour(const Bake *bake, size_t index, int number) {
    return index + mote_nearest_index(&bake->nearest, number % 3, number / 3 % 3, number / 9) -
           mote_nearest_index(&bake->nearest, 1, 1, 1);
}

static void point_of(const Bake *bake, size_t index, vec3 point) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (float)(index % (size_t)bake->nearest.size[axis]);
        index /= (size_t)bake->nearest.size[axis];
    }
}

static void way_from_face(const Bake *bake, size_t index, const vec3 point, vec3 way) {
    mote_facet_offset(&bake->facets[bake->nearest.owners[index]], point, way);
    glm_vec3_normalize(way);
}

/* Whether a neighbour that is outside lies the same way from its face, and that face is not between the two. */
static bool is_beside_reached(const Bake *bake, size_t index) {
    vec3 point;
    vec3 way;
    point_of(bake, index, point);
    way_from_face(bake, index, point, way);
    for (int number = 0; number < 27; number++) {
        size_t other = neighbour(bake, index, number);
        if (bake->sides[other] != REACHED) continue;
        vec3 other_point;
        vec3 other_way;
        point_of(bake, other, other_point);
        way_from_face(bake, other, other_point, other_way);
        float drop = glm_vec3_dot(other_point, other_way) - glm_vec3_dot(point, other_way);
        if (glm_vec3_dot(way, other_way) > SAME_SIDE && drop < sqrtf(bake->nearest.squares[other])) return true;
    }
    return false;
}

static void give_signs(Bake *bake) {
    flood(bake);
    for (size_t i = 0; i < mote_nearest_cells(&bake->nearest); i++) {
        float distance = sqrtf(bake->nearest.squares[i]);
        if (bake->sides[i] == INSIDE && distance <= WALL && is_beside_reached(bake, i)) bake->sides[i] = BESIDE_REACHED;
        bake->distances[i] = bake->sides[i] == INSIDE ? -distance : distance;
    }
}

static bool is_solid_around(const Bake *bake, const vec3 point) {
    size_t index =
        mote_nearest_index(&bake->nearest, (int)lrintf(point[0]), (int)lrintf(point[1]), (int)lrintf(point[2]));
    for (int number = 0; number < 27; number++) {
        if (bake->distances[neighbour(bake, index, number)] < -DEEP) return true;
    }
    return false;
}

/* Looks a cell to each side of its middle, and of a point towards each corner. */
static bool is_backed(const Bake *bake, MoteFacet facet) {
    vec3 ab;
    vec3 ac;
    vec3 normal;
    vec3 middle;
    glm_vec3_sub(facet.corners[1], facet.corners[0], ab);
    glm_vec3_sub(facet.corners[2], facet.corners[0], ac);
    glm_vec3_cross(ab, ac, normal);
    glm_vec3_normalize(normal);
    glm_vec3_center(facet.corners[1], facet.corners[2], middle);
    glm_vec3_lerp(middle, facet.corners[0], 1.0F / 3, middle);
    for (int probe = 0; probe < 4; probe++) {
        vec3 front;
        vec3 back;
        glm_vec3_center(middle, probe < 3 ? facet.corners[probe] : middle, front);
        glm_vec3_sub(front, normal, back);
        glm_vec3_add(front, normal, front);
        if (!is_solid_around(bake, back) && !is_solid_around(bake, front)) return false;
    }
    return true;
}

/* Where a thin wall meets a solid, a cell that is nearer to the solid may still be within the wall's skin. */
static void add_skins(Bake *bake) {
    MoteNearest *nearest = &bake->nearest;
    size_t cells = mote_nearest_cells(nearest);
    for (int32_t i = 0; i < bake->facet_count; i++) bake->is_thin[i] = !is_backed(bake, bake->facets[i]);
    for (size_t i = 0; i < cells; i++) {
        if (bake->is_thin[nearest->owners[i]]) bake->distances[i] -= SKIN;
    }
    mote_nearest_clear(nearest);
    for (int32_t i = 0; i < bake->facet_count; i++) {
        if (bake->is_thin[i]) mote_nearest_add(nearest, i, EXACT_REACH);
    }
    for (size_t i = 0; i < cells; i++)
        bake->distances[i] = fminf(bake->distances[i], sqrtf(nearest->squares[i]) - SKIN);
}

MoteStatus mote_mesh_bake_sdf(const MoteMesh *mesh, MoteResource *grid) {
    double width = 0;
    MOTE_TRY(lay_out(mesh, grid, &width));
    size_t cells = mote_grid_cells(grid);
    Bake bake = {
        .nearest.size = {(int)grid->size[0], (int)grid->size[1], (int)grid->size[2]},
        .nearest.squares = calloc(cells, sizeof(float)),
        .nearest.owners = calloc(cells, sizeof(int32_t)),
        .facets = calloc(mesh->triangles.count, sizeof(MoteFacet)),
        .facet_count = (int32_t)mesh->triangles.count,
        .is_thin = calloc(mesh->triangles.count, sizeof(bool)),
        .sides = calloc(cells, 1),
        .queue = calloc(cells, sizeof(uint32_t)),
        .distances = grid->floats,
    };
    bake.nearest.facets = bake.facets;
    bool has_memory =
        bake.nearest.squares && bake.nearest.owners && bake.facets && bake.is_thin && bake.sides && bake.queue;
    if (has_memory) {
        find_nearest(&bake, mesh, grid->low, width);
        give_signs(&bake);
        add_skins(&bake);
        for (size_t i = 0; i < cells; i++) grid->floats[i] *= (float)width;
    }
    free(bake.nearest.squares);
    free(bake.nearest.owners);
    free(bake.facets);
    free(bake.is_thin);
    free(bake.sides);
    free(bake.queue);
    return has_memory ? MOTE_OK : MOTE_FAIL_MEMORY();
}

MoteStatus mote_bake_sdf(MoteFile *file, MoteResource *grid) {
    MoteMesh mesh = {0};
    MoteStatus status = mote_mesh_read_obj(&mesh, file);
    if (status == MOTE_OK) status = mote_mesh_bake_sdf(&mesh, grid);
    mote_mesh_free(&mesh);
    return status;
}
