#include "runtime/gpu/programs/program_cache.h"

#include "runtime/os/process.h"

/* Programs that nothing uses are kept a while: an edit that is undone, or an effect spawned again, finds them. */
enum { MAX_IDLE_PROGRAMS = 48 };

struct MoteProgramCache {
    MoteContextMarker marker;
    MoteProgram *programs; /* most recently used first */
    uint32_t users;
    MoteProgramCache *next;
};

static MoteProgramCache *caches;

static MoteProgramCache *find_cache(const MoteGpu *gpu) {
    mote_process_lock();
    MoteProgramCache *cache = caches;
    while (cache && !mote_context_has_marker(gpu->context.handle, &cache->marker)) cache = cache->next;
    mote_process_unlock();
    return cache;
}

static MoteStatus join_cache(MoteGpu *gpu) {
    MoteProgramCache *cache = find_cache(gpu);
    if (!cache) {
        cache = malloc(sizeof *cache);
        if (!cache) return MOTE_FAIL_MEMORY();
        *cache = (MoteProgramCache){0};
        mote_context_mark(&cache->marker);
        mote_process_lock();
        cache->next = caches;
        caches = cache;
        mote_process_unlock();
    }
    cache->users++;
    gpu->program_cache = cache;
    return MOTE_OK;
}

static bool has_failed(const MoteProgram *program) { return program->build.state == MOTE_BUILD_FAILED; }

static void destroy(MoteProgram **link) {
    MoteProgram *program = *link;
    *link = program->next;
    mote_build_free(&program->build);
    free(program);
}

static MoteProgram *take_cached(MoteProgramCache *cache, const MoteBytes *text) {
    for (MoteProgram **link = &cache->programs; *link; link = &(*link)->next) {
        MoteProgram *program = *link;
        const MoteBytes *cached = &program->build.source.text;
        if (has_failed(program) || cached->count != text->count) continue;
        if (memcmp(cached->items, text->items, text->count) != 0) continue;
        *link = program->next;
        return program;
    }
    return NULL;
}

/* Takes the text out of `source` if it starts a build. */
static MoteStatus find_or_start(MoteGpu *gpu, MoteShaderSource *source, bool can_wait, MoteProgram **program) {
    if (!gpu->program_cache) MOTE_TRY(join_cache(gpu));
    MoteProgram *found = take_cached(gpu->program_cache, &source->text);
    if (!found) {
        found = malloc(sizeof *found);
        if (!found) return MOTE_FAIL_MEMORY();
        *found = (MoteProgram){.build = mote_build_start(gpu, *source, can_wait)};
        source->text = (MoteBytes){0};
    }
    found->users++;
    found->next = gpu->program_cache->programs;
    *program = gpu->program_cache->programs = found;
    return MOTE_OK;
}

MoteStatus mote_program_cache_find(MoteGpu *gpu, MoteShaderSource source, bool can_wait, MoteProgram **program) {
    MoteStatus status = find_or_start(gpu, &source, can_wait, program);
    MOTE_FREE(source.text);
    return status;
}

void mote_program_release(MoteGpu *gpu, MoteProgram *program) {
    if (!program || --program->users > 0) return;
    int idle = 0;
    for (MoteProgram **link = &gpu->program_cache->programs; *link;) {
        if ((*link)->users == 0 && (has_failed(*link) || ++idle > MAX_IDLE_PROGRAMS)) {
            destroy(link);
        } else {
            link = &(*link)->next;
        }
    }
}

void mote_programs_close(MoteGpu *gpu) {
    MoteProgramCache *cache = gpu->program_cache;
    gpu->program_cache = NULL;
    if (!cache || --cache->users > 0) return;
    while (cache->programs) destroy(&cache->programs);
    mote_context_unmark(&cache->marker);
    mote_process_lock();
    MoteProgramCache **link = &caches;
    while (*link != cache) link = &(*link)->next;
    *link = cache->next;
    mote_process_unlock();
    free(cache);
}
