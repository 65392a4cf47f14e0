#include "runtime/gpu/programs/compile_task.h"

#include "runtime/gpu/programs/compiler_process.h"
#include "runtime/gpu/programs/disk_cache.h"

static void run(MoteTask *task) {
    MoteCompileTask *compiling = (MoteCompileTask *)task;
    compiling->was_cached = mote_disk_cache_read(compiling->cache_folder, &compiling->key, &compiling->binary);
    if (compiling->was_cached) return;
    MOTE_FREE(compiling->binary);
    if (mote_compiler_run(&compiling->source, &compiling->key, &compiling->binary))
        mote_disk_cache_write(compiling->cache_folder, &compiling->key, &compiling->binary);
}

static void destroy(MoteTask *task) {
    MoteCompileTask *compiling = (MoteCompileTask *)task;
    MOTE_FREE(compiling->key);
    MOTE_FREE(compiling->binary);
    free(compiling->cache_folder);
    free(compiling);
}

MoteCompileTask *mote_compile_task_start(const MoteGpu *gpu, const MoteShaderSource *source, bool can_wait) {
    MoteCompileTask *compiling = malloc(sizeof *compiling);
    if (!compiling) return NULL;
    *compiling = (MoteCompileTask){.task = {run, destroy, can_wait}, .source = *source};
    compiling->source.text.items = NULL;
    compiling->cache_folder = mote_disk_cache_find(gpu->cache_folder);
    if (mote_program_binary_key(source, &compiling->key) && mote_task_start(&compiling->task)) return compiling;
    destroy(&compiling->task);
    return NULL;
}
