/* Draws one emitter of all of an effect's instances, by whichever way its form, its blend and the surface allow. */
#pragma once

#include "runtime/gpu/render/render_context.h"
#include "runtime/scene/effect.h"
#include "runtime/scene/view/camera.h"

/* A batch, and what decides its order in a draw. */
typedef struct MoteEntry {
    double layer;
    float depth;
    uint32_t place; /* among the effects, and then their emitters */
    MoteEffect *effect;
    MoteEmitterBatch *batch;
} MoteEntry;

/* How far ahead of the camera a node is. */
float mote_depth_of(const MoteCamera *camera, MoteNode *node);

MoteStatus mote_emitter_batch_draw(MoteWorld *world, const MoteCamera *camera, MoteRenderContext *render,
                                   const MoteEntry *entry);
