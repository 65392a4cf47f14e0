/* The memory that the machine has, and one lock for what all of the process's threads share. */
#pragma once

#include <stdint.h>

uint64_t mote_physical_memory_bytes(void);

/* The lock is not recursive. */
void mote_process_lock(void);
void mote_process_unlock(void);
