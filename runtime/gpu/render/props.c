#include "runtime/gpu/render/props.h"

#include "runtime/gpu/programs/programs.h"
#include "runtime/gpu/gl/stream.h"

/* A sphere is a cube, blown up. At this many cells to a side it is within 0.2% of its radius. */
enum { CUBE_FACES = 6, SPHERE_CELLS = 32, MOST_HEIGHTMAP_CELLS = 1024 };

typedef struct Grids {
    uint32_t count, columns, rows;
} Grids;

static uint32_t cells_between(uint32_t samples) {
    return samples < 2 ? 1 : MOTE_MIN(samples - 1, (uint32_t)MOST_HEIGHTMAP_CELLS);
}

static Grids grids_of(const MoteSolid *solid) {
    switch (solid->uniforms.shape) {
    case SOLID_BOX:
        return (Grids){CUBE_FACES, 1, 1};
    case SOLID_SPHERE:
        return (Grids){CUBE_FACES, SPHERE_CELLS, SPHERE_CELLS};
    case SOLID_HEIGHTMAP:
        return (Grids){1, cells_between(solid->counts[0]), cells_between(solid->counts[1])};
    default:
        return (Grids){1, 1, 1};
    }
}

void mote_solid_paint(MoteSolid *solid, const float srgb[3]) {
    for (int c = 0; c < 3; c++) solid->uniforms.color[c] = mote_srgb_to_linear(srgb[c]);
}

MoteStatus mote_solids_compile(MoteGpu *gpu, MoteProgram **program) {
    return mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/prop", .draws = true}, program);
}

MoteStatus mote_solid_draw(MoteDrawing *drawing, const MoteProgram *program, const MoteSolid *solid, bool casts) {
    MOTE_TRY(mote_stream_bind_uniforms(drawing->gpu, &solid->uniforms, sizeof solid->uniforms, UNIFORM_PROP));
    MOTE_TRY(mote_drawing_write_depth(drawing));
    Grids grids = grids_of(solid);
    uint32_t encoding = drawing->surface->plain ? SHADE_SRGB : SHADE_LINEAR;
    mote_program_use(program, grids.columns, grids.rows, casts ? SHADE_NOTHING : encoding);
    if (solid->uniforms.shape == SOLID_MESH) {
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * solid->counts[0]));
    } else {
        GLsizei strip = (GLsizei)(2 * (grids.columns + 1));
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, strip, (GLsizei)(grids.count * grids.rows));
    }
    glDepthMask(GL_FALSE);
    drawing->gpu->draws++;
    return MOTE_OK;
}
