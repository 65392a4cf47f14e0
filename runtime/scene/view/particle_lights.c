#include "runtime/scene/view/particle_lights.h"

#include <stdlib.h>

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/view/draw_order.h"

enum { LIGHT_WORDS = sizeof(MoteGpuLight) / sizeof(uint32_t) };

/* One listing of the jobs of a search. */
typedef struct Listing {
    MoteSelection selection; /* whose groups alone count */
    uint32_t count;          /* of the lights that the jobs so far have room for */
} Listing;

static MoteStatus list_page(MoteWorld *world, MoteEmitterBatch *batch, MotePageJob *job, uint32_t page) {
    if (!world->particle_lights) world->particle_lights = calloc(1, sizeof *world->particle_lights);
    if (!world->particle_lights) return MOTE_FAIL_MEMORY();
    job->page = page;
    MOTE_TRY(
        mote_jobs_add_page(&world->particle_lights->search.jobs, &batch->gpu_batch, MOTE_KERNEL_FIND_LIGHTS, *job));
    job->detail++;
    return MOTE_OK;
}

/* An instance that has no pages adds none. */
static MoteStatus list_instance(MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance, Listing *listing) {
    const MotePipeline *pipeline = batch->gpu_batch.pipeline;
    if (listing->count + pipeline->most_lights > MOST_PARTICLE_LIGHTS) return MOTE_OK;
    MotePageJob job = {.row = mote_row_address(&batch->gpu_batch, instance->row), .position = listing->count};
    if (pipeline->stateless) {
        uint32_t page = batch->gpu_batch.run_pages;
        mote_stateless_list(world, batch, instance);
        MOTE_TRY(mote_stateless_end(world, batch));
        for (; page < batch->gpu_batch.run_pages; page++) MOTE_TRY(list_page(world, batch, &job, page));
    } else {
        MOTE_FOR_PAGES(batch, &batch->emitters.items[instance->row], walk) {
            MOTE_TRY(list_page(world, batch, &job, walk.page));
        }
    }
    if (job.detail == 0) return MOTE_OK;
    MOTE_TRY(MOTE_RESERVE(world->particle_lights->search_groups, listing->count + pipeline->most_lights));
    memset(world->particle_lights->search_groups.items + listing->count, instance->group, pipeline->most_lights);
    listing->count += pipeline->most_lights;
    return MOTE_OK;
}

static MoteStatus list_batch(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch, Listing *listing) {
    bool stateless = batch->gpu_batch.pipeline->stateless;
    if (!stateless && !mote_emitter_batch_has_pages(effect, batch)) return MOTE_OK;
    MOTE_TRY(stateless ? mote_stateless_begin(world, effect, batch) : mote_rows_need(world, effect, batch));
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        if (!instance->hidden && !instance->out_of_sight && mote_selects_group(&listing->selection, instance->group))
            MOTE_TRY(list_instance(world, batch, instance, listing));
    }
    return MOTE_OK;
}

static MoteStatus list_world(MoteWorld *world, uint64_t groups, Listing *listing) {
    listing->selection = mote_select_all_layers(groups);
    listing->count = 0;
    if (world->particle_lights) mote_jobs_empty(&world->particle_lights->search.jobs);
    for (uint32_t i = 0; i < world->effects.count && world->effects_that.give_light; i++) {
        const MoteEffect *effect = world->effects.items[i];
        for (MoteEmitterBatch *batch = effect->batches; effect->definition.gives_light && batch->definition; batch++) {
            if (batch->gpu_batch.pipeline->most_lights && !batch->muted)
                MOTE_TRY(list_batch(world, effect, batch, listing));
        }
    }
    if (world->particle_lights) world->particle_lights->search.count = listing->count;
    return MOTE_OK;
}

static int brightest_first(const void *first, const void *second) {
    const MoteGpuLight *a = &((const MoteHostLight *)first)->light;
    const MoteGpuLight *b = &((const MoteHostLight *)second)->light;
    if (a->brightness != b->brightness) return a->brightness < b->brightness ? 1 : -1;
    return (a->seniority < b->seniority) - (a->seniority > b->seniority);
}

static MoteStatus receive(MoteParticleLights *lights, MoteReadback *readback, const uint8_t *groups) {
    lights->arrived.count = 0;
    uint32_t count = mote_readback_arrived(readback, true) ? readback->words.count / LIGHT_WORDS : 0;
    readback->words.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        MoteGpuLight light;
        memcpy(&light, readback->words.items + (size_t)i * LIGHT_WORDS, sizeof light);
        light.seniority = count - i; /* among those of all instances */
        if (light.brightness) MOTE_TRY(MOTE_PUSH(lights->arrived, ((MoteHostLight){light, groups[i]})));
    }
    if (lights->arrived.count)
        qsort(lights->arrived.items, lights->arrived.count, sizeof(MoteHostLight), brightest_first);
    return MOTE_OK;
}

static MoteStatus send(MoteWorld *world, MoteLightSearch *search, MoteReadback *readback) {
    /* The host's cameras are not known, and under a light's view nothing fades with distance. */
    MoteView view = world->last_view;
    view.is_shadow = true;
    MOTE_TRY(mote_stream_bind_uniforms(&world->gpu, &view, sizeof view, UNIFORM_VIEW));
    MOTE_TRY(mote_light_search_run(&world->gpu, search));
    MOTE_TRY(mote_readback_begin(&world->gpu, readback, search->count * LIGHT_WORDS));
    mote_buffer_copy(&search->found, 0, &readback->buffer, 0, search->count * sizeof(MoteGpuLight));
    mote_readback_send(readback);
    return MOTE_OK;
}

static bool is_idle(const MoteParticleLights *lights) {
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        if (lights->readbacks[i].words.count) return false;
    }
    return lights->arrived.count == 0;
}

MoteStatus mote_particle_lights_update(MoteWorld *world) {
    Listing listing;
    MOTE_TRY(list_world(world, UINT64_MAX, &listing));
    MoteParticleLights *lights = world->particle_lights;
    if (!lights) return MOTE_OK;
    uint32_t turn = world->updates % MOTE_READBACK_LAG;
    MoteReadback *readback = &lights->readbacks[turn];
    MOTE_TRY(receive(lights, readback, lights->groups[turn].items));
    if (listing.count) {
        MOTE_TRY(MOTE_RESERVE(lights->groups[turn], listing.count));
        memcpy(lights->groups[turn].items, lights->search_groups.items, listing.count);
        return send(world, &lights->search, readback);
    }
    if (is_idle(lights)) mote_particle_lights_free(world);
    return MOTE_OK;
}

MoteStatus mote_particle_lights_bind(MoteWorld *world, const struct Lighting *lighting) {
    Listing listing;
    MOTE_TRY(list_world(world, world->draw_order->selection.groups, &listing));
    if (listing.count == 0) return mote_stream_bind_uniforms(&world->gpu, lighting, sizeof *lighting, UNIFORM_LIGHTING);
    MOTE_TRY(mote_light_search_run(&world->gpu, &world->particle_lights->search));
    return mote_light_search_bind(&world->gpu, &world->particle_lights->search, lighting);
}

void mote_particle_lights_free(MoteWorld *world) {
    MoteParticleLights *lights = world->particle_lights;
    if (!lights) return;
    mote_light_search_free(&world->gpu, &lights->search);
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        mote_readback_free(&world->gpu, &lights->readbacks[i]);
        MOTE_FREE(lights->groups[i]);
    }
    MOTE_FREE(lights->search_groups);
    MOTE_FREE(lights->arrived);
    free(lights);
    world->particle_lights = NULL;
}
