// Shares pages out among threads, PAGE_THREADS to each. work.x: the pages. work.y: the first of their jobs.
#ifndef BINDING_PAGE_JOBS
#define BINDING_PAGE_JOBS BINDING_JOBS
#endif

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_PAGE_JOBS) restrict readonly buffer PageJobs { PageJob page_jobs[]; };

#define FIRST_SLOT (gl_GlobalInvocationID.x % PAGE_THREADS)

// Goes on to the thread's next slot. It ends a `do` loop, which the compiler then drops where each thread has one slot.
#define NEXT_SLOT(slot, end) (PAGE_THREADS < PAGE_SLOTS && (slot += PAGE_THREADS) < (end))

// False for a thread past the last page.
bool find_job(out PageJob job) {
    uint number = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (number >= work.x) return false;
#ifdef COVERS_SLABS
    if (row_layout.y != 0u) {
        job = PageJob(number, row_address(pages[number].row), 0u, 0u);
        return pages[number].filled > 0u;
    }
#endif
    job = page_jobs[work.y + number];
    return true;
}
