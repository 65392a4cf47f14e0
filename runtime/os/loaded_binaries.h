/* The program and the libraries that this process has loaded. Nothing here loads another. */
#pragma once

#include <stdbool.h>

typedef void MoteAnyFunction(void);

/* The first that exports a function of that name, or null. It is then never unloaded. */
void *mote_binary_that_exports(const char *name);

/* Null if it exports none of that name. */
MoteAnyFunction *mote_binary_function(void *binary, const char *name);

bool mote_share_a_binary(MoteAnyFunction *first, MoteAnyFunction *second);
