#include "runtime/gpu/render/sorted_lights.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/storage/storage_texture.h"
#include "runtime/gpu/particles/fragment/merge_sort.h"
#include "runtime/gpu/particles/shared.h"

/* The numbers of a light's rank. */
enum { FIRST, END, RANK, PAGES };

/* Gives the first light of each instance the number of its pages. */
static void count_pages(MoteLightSearch *search) {
    memset(search->ranks.items, 0, search->count * sizeof(ivec4));
    for (uint32_t n = 0; n < search->jobs.groups.count; n++) {
        const MoteJobGroup *group = &search->jobs.groups.items[n];
        const MotePageJob *jobs = (const MotePageJob *)group->bytes.items;
        for (size_t i = 0; i < group->bytes.count / sizeof *jobs; i++) search->ranks.items[jobs[i].position][PAGES]++;
    }
}

/* Each slot of each instance is a candidate. */
static MoteMergeSort rank_lights(MoteLightSearch *search) {
    MoteMergeSort sort = {0};
    int first = 0;
    int rank = 0;
    count_pages(search);
    for (uint32_t i = 0; i < search->count; i++) {
        int *numbers = search->ranks.items[i];
        uint32_t slots = (uint32_t)numbers[PAGES] * PAGE_SLOTS;
        if (slots) {
            first = (int)sort.pairs;
            rank = 0;
        }
        sort.pairs += slots;
        sort.longest = MOTE_MAX(sort.longest, slots);
        numbers[FIRST] = first;
        numbers[END] = (int)sort.pairs;
        numbers[RANK] = rank++;
        sort.wanted = MOTE_MAX(sort.wanted, (uint32_t)rank);
    }
    return sort;
}

MoteStatus mote_sorted_lights_find(MoteGpu *gpu, MoteLightSearch *search) {
    MOTE_TRY(MOTE_RESERVE(search->ranks, search->count));
    MoteMergeSort sort = rank_lights(search);
    const MoteBuffer *candidates = NULL;
    const MoteBuffer *pairs = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_STAGED, sort.pairs * sizeof(MoteGpuLight), &candidates));
    MOTE_TRY(mote_merge_sort_begin(gpu, sort.pairs, &pairs));
    MOTE_TRY(mote_stream_bind(gpu, search->ranks.items, search->count * sizeof(ivec4), BINDING_RANKS));
    mote_buffer_bind(candidates, BINDING_LISTS);
    mote_buffer_bind(pairs, BINDING_TOTALS);
    MOTE_TRY(mote_jobs_run(gpu, &search->jobs, (MoteDispatch){.binding = BINDING_JOBS}));
    MOTE_TRY(mote_merge_sort_run(gpu, sort, NULL));
    return mote_pass_fill(gpu, (MotePassDraw){MOTE_PASS_PICK_LIGHTS, &search->found}, 0,
                          search->count * PARTICLE_LIGHT_VECTORS);
}

/* Those that reach nothing in view come last, and are black. */
MoteStatus mote_sorted_lights_gather(MoteGpu *gpu, MoteLightSearch *search, const struct Lighting *lighting) {
    size_t bytes = sizeof lighting->point_places + sizeof lighting->point_colors;
    MotePassDraw draw = {MOTE_PASS_GATHER_LIGHTS, .work = {search->count}};
    MOTE_TRY(mote_buffer_fit(gpu, &search->gathered, bytes));
    MOTE_TRY(mote_merge_sort_begin(gpu, search->count, &draw.target));
    mote_buffer_bind(&search->found, BINDING_TOTALS);
    MOTE_TRY(mote_pass_fill(gpu, draw, 0, search->count));
    MOTE_TRY(mote_merge_sort_run(gpu, (MoteMergeSort){search->count, search->count, MOST_POINT_LIGHTS}, NULL));
    draw.target = &search->gathered;
    draw.work.y = true;
    MOTE_TRY(mote_pass_fill(gpu, draw, 0, 2 * MOST_POINT_LIGHTS));

    struct Lighting counted = *lighting;
    counted.point_light_count = MOTE_MIN(search->count, MOST_POINT_LIGHTS);
    MOTE_TRY(mote_stream_overwrite(gpu, &search->lighting, 0, &counted, sizeof counted));
    mote_storage_pack(&search->gathered, &search->lighting, offsetof(struct Lighting, point_places), bytes);
    return MOTE_OK;
}
