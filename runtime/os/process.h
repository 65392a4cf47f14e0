/* What belongs to the whole process: the machine's memory, its signals, and one lock for what its threads share. */
#pragma once

#include <stdint.h>

uint64_t mote_physical_memory_bytes(void);

/* Makes the closing of the terminal raise SIGTERM, unless the process already ignores or handles that event. */
void mote_terminate_on_hang_up(void);

/* The lock is not recursive. */
void mote_process_lock(void);
void mote_process_unlock(void);
