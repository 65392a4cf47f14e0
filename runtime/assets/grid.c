#include "runtime/assets/grid.h"

#include <math.h>

#include "runtime/base/array.h"

MoteStatus mote_resource_allocate(MoteResource *resource, size_t texels) {
    resource->texels = texels;
    resource->floats = calloc(texels, MOTE_TEXEL_FLOATS * sizeof(float));
    resource->patch_edits = calloc(mote_resource_patches(resource), sizeof(uint64_t));
    return resource->floats && resource->patch_edits ? MOTE_OK : MOTE_FAIL_MEMORY();
}

MoteStatus mote_grid_check(const double size[3], uint32_t channels) {
    for (int axis = 0; axis < 3; axis++) {
        if (size[axis] >= 1 && size[axis] <= MOTE_MAX_FIELD_SIDE && size[axis] == floor(size[axis])) continue;
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "each side of a field must be a whole number from 1 to %d, not %g",
                         MOTE_MAX_FIELD_SIDE, size[axis]);
    }
    int most = MOTE_MAX_FIELD_TEXELS * (channels == 1 ? MOTE_TEXEL_FLOATS : 1);
    if (size[0] * size[1] * size[2] <= most) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "%gx%gx%g cells are too many: a field holds up to %d million %s", size[0],
                     size[1], size[2], most / 1000000, channels == 1 ? "numbers" : "vectors");
}

MoteStatus mote_grid_create(MoteResource *grid, const double size[3], uint32_t channels) {
    MOTE_TRY(mote_grid_check(size, channels));
    for (int axis = 0; axis < 3; axis++) grid->size[axis] = (uint32_t)size[axis];
    grid->channels = channels;
    size_t per_texel = channels == 1 ? MOTE_TEXEL_FLOATS : 1;
    return mote_resource_allocate(grid, (mote_grid_cells(grid) + per_texel - 1) / per_texel);
}

MoteStatus mote_resource_copy(MoteResource *copy, const MoteResource *original) {
    *copy = *original;
    copy->edits = 0;
    MOTE_TRY(mote_resource_allocate(copy, original->texels));
    memcpy(copy->floats, original->floats, original->texels * MOTE_TEXEL_FLOATS * sizeof(float));
    return MOTE_OK;
}

void mote_resource_free(MoteResource *resource) {
    free(resource->floats);
    free(resource->patch_edits);
    *resource = (MoteResource){0};
}

void mote_grid_note_edit(MoteResource *grid, size_t index) {
    size_t texel = (size_t)(mote_grid_cell(grid, index) - grid->floats) / MOTE_TEXEL_FLOATS;
    grid->patch_edits[texel / MOTE_PATCH_TEXELS] = ++grid->edits;
}

void mote_grid_sample(const MoteResource *grid, const double point[3], double *channels) {
    double along[3];
    for (int axis = 0; axis < 3; axis++) along[axis] = fmin(fmax(point[axis], 0), 1) * (grid->size[axis] - 1);
    for (uint32_t c = 0; c < grid->channels; c++) channels[c] = 0;
    for (int corner = 0; corner < 8; corner++) {
        size_t index = 0;
        double weight = 1;
        for (int axis = 2; axis >= 0; axis--) {
            uint32_t far = corner >> axis & 1;
            uint32_t near = (uint32_t)along[axis];
            index = index * grid->size[axis] + MOTE_MIN(near + far, grid->size[axis] - 1);
            weight *= far ? along[axis] - near : 1 - (along[axis] - near);
        }
        for (uint32_t c = 0; c < grid->channels; c++) channels[c] += weight * mote_grid_cell(grid, index)[c];
    }
}
