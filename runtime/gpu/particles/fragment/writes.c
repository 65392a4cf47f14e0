#include "runtime/gpu/particles/fragment/writes.h"

#include <stdio.h>

#include "shaders/layout/bounds.glsl"
#include "shaders/layout/draw_list.glsl"
#include "shaders/layout/particle_lights.glsl"

/* clang-format off */
#define RECORDS(binding, Type) {MOTE_WRITES_RECORDS, binding, sizeof(Type) / (sizeof(vec4))}
#define SCATTERED(binding, Type) {MOTE_WRITES_SCATTERED, binding, sizeof(Type) / (sizeof(vec4))}
#define COLUMNS {MOTE_WRITES_COLUMNS, BINDING_COLUMNS}
#define PASSAGES RECORDS(BINDING_TOTALS, struct Passage)
#define STEPS {.slots = true, .counts = true, .first = COLUMNS, .second = PASSAGES}
#define STAGES {.first = {MOTE_WRITES_VECTORS, BINDING_STAGED}, .second = RECORDS(BINDING_MARKS, vec4)}
#define MEASURES {.second = {MOTE_WRITES_GREATEST, BINDING_TOTALS, BOUNDS_VECTORS}}
/* clang-format on */

static const MoteWrites WRITES[MOTE_KERNEL_COUNT] = {
    [MOTE_KERNEL_PHYSICS] = STEPS,
    [MOTE_KERNEL_STEP] = STEPS,
    [MOTE_KERNEL_PLAIN_STEP] = STEPS,
    [MOTE_KERNEL_BIRTH] = {.slots = true, .counts = true, .drops = true, COLUMNS, RECORDS(BINDING_SLOTS, vec4)},
    [MOTE_KERNEL_UPDATE] = {.slots = true, .first = COLUMNS, .second = PASSAGES},
    [MOTE_KERNEL_TRIGGER] = {.drops = true, COLUMNS, RECORDS(BINDING_RECORDS, vec4[TALLY_VECTORS])},
    [MOTE_KERNEL_ALLOCATE_CHILDREN] = {.drops = true,
                                       RECORDS(BINDING_SLOTS, MoteChildJob),
                                       SCATTERED(BINDING_COUNTS, vec4)},
    [MOTE_KERNEL_CHILDREN] = {.slots = true, .counts = true, .first = COLUMNS, RECORDS(BINDING_PAGES, MotePageHeader)},
    [MOTE_KERNEL_ENTER_PARENTS] = {.first = RECORDS(BINDING_LISTS, struct FollowedParent),
                                   .second = RECORDS(BINDING_TOTALS, vec4)},
    [MOTE_KERNEL_FOLLOW] = {.slots = true, .first = COLUMNS},
    [MOTE_KERNEL_APPEND_EVENTS] = {.first = RECORDS(BINDING_JOBS, MoteGpuEvent),
                                   .second = RECORDS(BINDING_JOBS, MoteEventListHead)},
    [MOTE_KERNEL_RECORD_TRAILS] = {.first = COLUMNS},
    [MOTE_KERNEL_MIGRATE] = {.first = COLUMNS},
    [MOTE_KERNEL_UPLOAD_HEADERS] = {.first = SCATTERED(BINDING_PAGES, MotePageHeader)},
    [MOTE_KERNEL_CLEAR_COUNTS] = {.first = SCATTERED(BINDING_COUNTS, vec4)},
    [MOTE_KERNEL_ADD_TALLIES] = {.first = RECORDS(BINDING_COUNTS, vec4), .second = RECORDS(BINDING_JOBS, vec4)},
    [MOTE_KERNEL_OCCUPANCY] = {.first = {MOTE_WRITES_WORD, BINDING_TOTALS, 1}},
    [MOTE_KERNEL_REBASE] = {.slots = true},
    [MOTE_KERNEL_MERGE] = {.slots = true, .first = COLUMNS},
    [MOTE_KERNEL_SKIN] = {.first = {MOTE_WRITES_VECTORS, BINDING_LISTS, 2}, .second = RECORDS(BINDING_LISTS, vec4)},
    [MOTE_KERNEL_COUNT_STATELESS] = {.counts = true},
    [MOTE_KERNEL_SAMPLE] = {.slots = true, .first = COLUMNS},
    [MOTE_KERNEL_MEASURE] = MEASURES,
    [MOTE_KERNEL_MEASURE_STATELESS] = MEASURES,
    [MOTE_KERNEL_FIND_LIGHTS] = {.first = RECORDS(BINDING_LISTS, struct ParticleLight),
                                 .second = RECORDS(BINDING_TOTALS, vec4)},
    [MOTE_KERNEL_STAGE_SPRITES] = STAGES,
    [MOTE_KERNEL_STAGE_LIT_SPRITES] = STAGES,
    [MOTE_KERNEL_STAGE_PLAIN_SPRITES] = STAGES,
    [MOTE_KERNEL_STAGE_TRAILS] = STAGES,
    [MOTE_KERNEL_STAGE_MESHES] = STAGES,
    [MOTE_KERNEL_STAGE_FLARES] = STAGES,
    [MOTE_KERNEL_STAGE_DECALS] = STAGES,
    [MOTE_KERNEL_STAGE_RIBBONS] = STAGES,
    [MOTE_KERNEL_RIBBON_POINTS] = {.first = {MOTE_WRITES_VECTORS, BINDING_STAGED},
                                   .second = RECORDS(BINDING_STAGED, struct ControlPoint)},
};

const MoteWrites *mote_kernel_writes(MoteKernel kernel) {
    const MoteWrites *writes = &WRITES[kernel % MOTE_KERNEL_FOR_MATERIALS];
    return writes->slots || writes->counts || writes->first.kind || writes->second.kind ? writes : NULL;
}

/* Most of what a thread gives is then at a place that the shader's compiler knows. */
static bool has_second_last(const MoteWrites *writes) { return writes->first.kind == MOTE_WRITES_COLUMNS; }

static uint32_t after_slots(const MoteWrites *writes) { return writes->slots ? 3 : 1; }

uint32_t mote_first_write_at(const MoteWrites *writes) {
    return after_slots(writes) + (has_second_last(writes) ? 0 : writes->second.vectors);
}

uint32_t mote_second_write_at(const MoteWrites *writes, uint32_t first_vectors) {
    return after_slots(writes) + (has_second_last(writes) ? first_vectors : 0);
}

void mote_writes_define(const MoteGpu *gpu, const MoteWrites *writes, char *text, size_t room) {
    (void)snprintf(text, room, "#define OUTPUT_TARGETS %d\n#define FIRST_AT %uu\n#define SECOND_AT (%uu%s)\n",
                   (int)gpu->context.draw_buffers, mote_first_write_at(writes), mote_second_write_at(writes, 0),
                   has_second_last(writes) ? " + FIRST_VECTORS" : "");
}
