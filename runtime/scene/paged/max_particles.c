#include "runtime/scene/paged/max_particles.h"

#include "runtime/scene/paged/child_state.h"

void mote_max_particles_measure(MoteWorld *world) {
    world->slots = world->promised = 0;
    if (isinf(world->options.max_particles)) return;
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            const MoteEmitter *emitter = &batch->emitters.items[row];
            world->slots += mote_emitter_slots(emitter);
            if (emitter->child_state) world->promised += mote_child_state_promised(emitter->child_state);
        }
    }
}

uint32_t mote_awaited_living(const MoteWorld *world, const MoteEmitter *emitter) {
    return emitter->counters ? world->shared.counts.awaited.items[mote_counter_word(emitter->counters, COUNTER_LIVING)]
                             : 0;
}

MoteStatus mote_await_room(MoteWorld *world, double *room) {
    MOTE_TRY(mote_counts_await(&world->gpu, &world->shared.counts));
    *room = world->options.max_particles;
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (uint32_t row = 0; row < effect->rows.count && !batch->gpu_batch.pipeline->stateless; row++)
            *room -= mote_awaited_living(world, &batch->emitters.items[row]);
    }
    *room = fmax(*room, 0);
    return MOTE_OK;
}
