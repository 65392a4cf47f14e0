// Shares pages out among threads, PAGE_THREADS to each.
layout(local_size_x = GROUP_THREADS) in;

#define FIRST_SLOT (THREAD % PAGE_THREADS)

// Goes on to the thread's next slot. It ends a `do` loop, which the compiler then drops where each thread has one slot.
#define NEXT_SLOT(slot, end) (PAGE_THREADS < PAGE_SLOTS && (slot += PAGE_THREADS) < (end))
