/* Memory for glad and for stb's PNG writer, neither of which survives a failed allocation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Runs `work`, and then frees all that it has allocated. It is cut short, and this gives false, if memory runs out. */
bool mote_workspace_run(void (*work)(void *data), void *data);

/* As malloc, realloc and free, which is what they are outside `mote_workspace_run`. */
void *mote_workspace_allocate(size_t bytes);
void *mote_workspace_resize(void *block, size_t old_bytes, size_t bytes);
void mote_workspace_free(void *block);
