#include "runtime/gpu/render/primitives.h"

#include "runtime/gpu/particles/asset_buffer.h"

enum { PAGE_INDICES = PAGE_SLOTS * 6 };

void mote_renderer_draw(MoteGpu *gpu, const MotePipeline *pipeline, uint32_t pages) {
    GLsizei slots = (GLsizei)MOTE_MIN((uint64_t)pages * PAGE_SLOTS, (uint64_t)INT32_MAX);
    if (pipeline->renderer == MOTE_RENDERER_MESH) {
        glDrawArraysInstanced(GL_TRIANGLES, 0, (GLsizei)(3 * mote_asset_buffer_triangles(gpu, pipeline->mesh)), slots);
    } else {
        glDrawElementsInstanced(GL_TRIANGLES, PAGE_INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)pages);
    }
    gpu->draws++;
}
