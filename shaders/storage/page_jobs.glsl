// Finds each thread's page. work.x: the pages. work.y: the first of their jobs, or of a slab's pages.
#include "storage/page_threads.glsl"

STORAGE(BINDING_JOBS, readonly, PageJob, page_jobs);

// False for a thread past the last page.
bool find_job(out PageJob job) {
    uint number = THREAD / PAGE_THREADS;
    if (number >= work.x) return false;
#ifdef COVERS_SLABS
    if (row_layout.y != 0u) {
        number += work.y;
        job = PageJob(number, row_address(READ(pages, number).row), 0u, 0u);
        return READ(pages, number).filled > 0u;
    }
#endif
    job = READ(page_jobs, work.y + number);
    return true;
}
