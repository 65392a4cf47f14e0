#include "runtime/scene/inspect.h"

#include "runtime/gpu/buffer.h"
#include "runtime/scene/random.h"
#include "runtime/scene/update.h"

MoteStatus mote_emitter_count(MoteWorld *world, MoteInstance *instance, uint32_t index, uint32_t *count) {
    MOTE_TRY(mote_world_settle(world));
    *count = 0;
    if (mote_emitter_of(instance, index)->chain.pages == 0) return MOTE_OK;
    mote_buffer_read(&instance->effect->groups[index].batch.counts, instance->row * sizeof *count, count,
                     sizeof *count);
    return MOTE_OK;
}

static void read_lifetimes(const MoteGroup *group, const MoteEmitter *emitter, uint32_t number,
                           const MotePageSlots *slots, float lifetimes[PAGE_SLOTS]) {
    const MotePool *pool = &group->batch.pool;
    const MotePageHeader *header = &mote_pool_page(pool, number)->header;
    int32_t column = group->definition->lifetime_column;
    if (column != MOTE_NONE) {
        size_t offset = mote_column_bytes(pool->columns, header->index) + mote_column_bytes((uint32_t)column, 1);
        mote_buffer_read(&mote_pool_slab(pool, number)->columns, offset, lifetimes, mote_column_bytes(1, 1));
        return;
    }
    const float *range = header->kept[KEPT_LIFETIME];
    for (uint32_t slot = 0; slot < header->filled; slot++) {
        float drawn = mote_random(mote_key(emitter->seed, slots->motion[slot].id), KEPT_LIFETIME);
        lifetimes[slot] = range[0] + (range[1] - range[0]) * drawn;
    }
}

static void visit_page(MoteInstance *instance, uint32_t index, uint32_t number, MoteParticleVisitor *visit,
                       void *user) {
    const MoteGroup *group = &instance->effect->groups[index];
    const MoteEmitter *emitter = mote_emitter_of(instance, index);
    MotePageHeader header = mote_pool_page(&group->batch.pool, number)->header;
    MotePageSlots slots;
    float lifetimes[PAGE_SLOTS] = {0};
    mote_buffer_read(&mote_pool_slab(&group->batch.pool, number)->slots, header.index * sizeof slots, &slots,
                     sizeof slots);
    read_lifetimes(group, emitter, number, &slots, lifetimes);

    MotePose frame = header.local ? *mote_node_pose(mote_emitter_node(instance, emitter)) : MOTE_IDENTITY_POSE;
    for (uint32_t slot = 0; slot < header.filled; slot++) {
        if (slots.place[slot].birth == DEAD) continue;
        const float *position = slots.place[slot].position;
        const float *velocity = slots.motion[slot].velocity;
        MoteParticle particle = {
            .id = slots.motion[slot].id,
            .age = fmax(0, mote_page_seconds(&header, emitter->clock) - slots.place[slot].birth),
            .lifetime = lifetimes[slot] >= ENDLESS ? INFINITY : lifetimes[slot],
        };
        mote_pose_turn(&frame, (double[]){position[0], position[1], position[2]}, particle.position);
        mote_pose_turn(&frame, (double[]){velocity[0], velocity[1], velocity[2]}, particle.velocity);
        for (int i = 0; i < 3; i++) particle.position[i] += frame.position[i] + header.origin[i];
        visit(user, &particle);
    }
}

MoteStatus mote_emitter_visit(MoteWorld *world, MoteInstance *instance, uint32_t index, double most,
                              MoteParticleVisitor *visit, void *user) {
    MOTE_TRY(mote_world_settle(world));
    MoteChain chain = mote_emitter_of(instance, index)->chain;
    uint32_t stride = (uint32_t)fmax(1, fmin(ceil((double)chain.slots / most), chain.pages));
    for (uint32_t n = 0, number = chain.first; n < chain.pages; n++) {
        if (n % stride == 0) visit_page(instance, index, number, visit, user);
        number = mote_pool_page(&instance->effect->groups[index].batch.pool, number)->next;
    }
    return MOTE_OK;
}
