// A loop over the thread's slots, in which SKIP_SLOT goes on to the next. A fragment has one slot, and there it is no
// loop at all, since the time that SwiftShader takes to compile a loop doubles with each branch in it. So what follows
// the loop must have nothing to do for a thread that has skipped all of its slots.
#ifndef HAS_SLOT_LOOP
#define HAS_SLOT_LOOP
#ifdef FRAGMENT_BACKEND
#define BEGIN_SLOTS
#define SKIP_SLOT return
#define END_SLOTS(slot, end)
#else
#define BEGIN_SLOTS do
#define SKIP_SLOT continue
#define END_SLOTS(slot, end) while (PAGE_THREADS < PAGE_SLOTS && (slot += PAGE_THREADS) < (end))
#endif
#endif
