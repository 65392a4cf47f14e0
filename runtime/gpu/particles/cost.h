/* How much work a dispatch may hold. A driver resets a GPU that is busy with one batch of commands for too long: on
 * Windows, for 2 s. A cost is a rough count of operations, from runtime/effect/cost.lua. */
#pragma once

#include "runtime/gpu/particles/kernels.h"

/* The slowest GPUs that run mote take about a third of a second over this many. */
#define MOTE_MOST_OPERATIONS 0x1p35F

/* For one particle. */
typedef struct MoteCost {
    float step, draw;
    float colliders; /* how many */
} MoteCost;

/* A collider is read in each pass of a step. Most steps take one or two, and shaders/simulate/physics/collision.glsl
 * allows many more. */
enum { MOTE_COLLIDER_OPERATIONS = 300, MOTE_USUAL_PASSES = 2, MOTE_MOST_PASSES = 48 * 32 };

/* For a page. `passes` is how many its collisions are taken to need, and `world_modules` counts the world's own forces
 * and colliders. */
static inline float mote_page_cost(MoteCost cost, MoteKernel kernel, uint32_t passes, uint32_t world_modules) {
    float contacts = cost.colliders * (float)passes + (float)(world_modules * MOTE_USUAL_PASSES);
    if (kernel == MOTE_KERNEL_PHYSICS || kernel == MOTE_KERNEL_STEP)
        return PAGE_SLOTS * (cost.step + contacts * MOTE_COLLIDER_OPERATIONS);
    /* It may run `look` for the start, the middle and the end of a step. */
    if (kernel == MOTE_KERNEL_RECORD_TRAILS) return PAGE_SLOTS * 3 * cost.draw;
    if (kernel >= MOTE_KERNEL_MEASURE) return PAGE_SLOTS * cost.draw;
    bool runs_code = kernel == MOTE_KERNEL_BIRTH || kernel == MOTE_KERNEL_UPDATE || kernel == MOTE_KERNEL_CHILDREN ||
                     kernel == MOTE_KERNEL_COUNT_STATELESS;
    return runs_code ? PAGE_SLOTS * cost.step : 0;
}

/* The pages of this cost that one dispatch may take, up to `most`. */
static inline uint32_t mote_pages_in_dispatch(float page_cost, uint32_t most) {
    if (page_cost * (float)most <= MOTE_MOST_OPERATIONS) return most;
    return MOTE_MAX((uint32_t)(MOTE_MOST_OPERATIONS / page_cost), 1U);
}

/* Call it before a dispatch. A watchdog times all that is submitted together, so this submits what is waiting if the
 * dispatch would make it too much. */
static inline void mote_pace_dispatch(MoteGpu *gpu, float cost) {
    gpu->unsubmitted_cost += cost;
    if (gpu->unsubmitted_cost <= MOTE_MOST_OPERATIONS) return;
    glFlush();
    gpu->unsubmitted_cost = cost;
}
