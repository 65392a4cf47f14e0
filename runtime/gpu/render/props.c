#include "runtime/gpu/render/props.h"

#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/programs/programs.h"

/* A sphere is a cube, blown up. At this many cells to a side it is within 0.2% of its radius. */
enum { CUBE_FACES = 6, SPHERE_CELLS = 32, MOST_HEIGHTMAP_CELLS = 1024 };

typedef struct Grids {
    uint32_t count, columns, rows;
} Grids;

static uint32_t cells_between(uint32_t samples) {
    return samples < 2 ? 1 : MOTE_MIN(samples - 1, (uint32_t)MOST_HEIGHTMAP_CELLS);
}

static Grids grids_of(const MotePropShape *prop_shape) {
    switch (prop_shape->uniforms.shape) {
    case PROP_BOX:
        return (Grids){CUBE_FACES, 1, 1};
    case PROP_SPHERE:
        return (Grids){CUBE_FACES, SPHERE_CELLS, SPHERE_CELLS};
    case PROP_HEIGHTMAP:
        return (Grids){1, cells_between(prop_shape->counts[0]), cells_between(prop_shape->counts[1])};
    default:
        return (Grids){1, 1, 1};
    }
}

void mote_prop_shape_set_color(MotePropShape *prop_shape, const float srgb[3]) {
    for (int c = 0; c < 3; c++) prop_shape->uniforms.color[c] = mote_srgb_to_linear(srgb[c]);
}

MoteStatus mote_prop_shapes_compile(MoteGpu *gpu, MoteProgram **program) {
    return mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/prop", .fragment = "render/prop"},
                                program);
}

MoteStatus mote_prop_shape_draw(MoteRenderContext *render, const MoteProgram *program, const MotePropShape *prop_shape,
                                bool casts) {
    MOTE_TRY(mote_stream_bind_uniforms(render->gpu, &prop_shape->uniforms, sizeof prop_shape->uniforms, UNIFORM_PROP));
    MOTE_TRY(mote_render_write_depth(render));
    Grids grids = grids_of(prop_shape);
    uint32_t encoding = render->surface->gamma_space ? SHADE_SRGB : SHADE_LINEAR;
    mote_program_use(program, (MoteWork){grids.columns, grids.rows, casts ? SHADE_NOTHING : encoding});
    if (prop_shape->uniforms.shape == PROP_MESH) {
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * prop_shape->counts[0]));
    } else {
        GLsizei strip = (GLsizei)(2 * (grids.columns + 1));
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, strip, (GLsizei)(grids.count * grids.rows));
    }
    glDepthMask(GL_FALSE);
    render->gpu->draws++;
    return MOTE_OK;
}
