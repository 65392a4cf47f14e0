/* What the page does for the runtime. library.js passes each call on to bindings/web/module. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Each of these four gives a count of bytes, or -1 if there is no such file or folder. It writes them to `out` only if
 * they fit in `room`. A path has no zero at its end, and a folder is its entries' names with a zero after each. */
int mote_page_read_file(const char *path, char *out, size_t room);
int mote_page_list_folder(const char *path, char *out, size_t room);
int mote_page_real_path(const char *path, char *out, size_t room);
int mote_page_working_folder(char *out, size_t room);

/* It changes whenever the file does. */
unsigned mote_page_file_version(const char *path);

double mote_page_steady_seconds(void);
double mote_page_calendar_seconds(void);
