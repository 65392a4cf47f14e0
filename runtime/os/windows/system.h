/* What the files of this folder share: windows.h, its UTF-16 text, and its errors as errnos. A function that returns an
 * int returns 0, or else an errno. No other folder may include windows.h, whose macros take names such as `near`. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <windows.h>

#include "runtime/os/paths.h"

/* An absolute path in a form that Windows takes at any length. */
typedef struct MoteWidePath {
    wchar_t text[sizeof(MotePath) + 8];
    bool is_device; /* such as NUL, COM1 or a pipe, which opening may disturb */
} MoteWidePath;

int mote_wide_path(const char *path, MoteWidePath *wide);

/* Gives the path with forward slashes, and with no \\?\ before it. */
bool mote_narrow_path(const wchar_t *wide, MotePath *path);

/* These give text to free, or null. */
wchar_t *mote_wide_text(const char *text);
char *mote_narrow_text(const wchar_t *wide);
char *mote_environment_text(const char *name);

/* GetLastError as an errno. A file that another program has locked gives EBUSY. */
int mote_last_errno(void);

/* Opens a file or a folder, and lets other programs write, rename and delete it meanwhile. No child inherits it. */
int mote_handle_open(const MoteWidePath *path, DWORD access, DWORD creation, HANDLE *handle);

/* For trying again while an editor or a virus scanner has a file open. It sleeps a little, and counts that off the
 * milliseconds in `patience`. It gives false when they have run out. */
bool mote_wait_for_file(int *patience);

/* Stops the DLL that holds this code from being unloaded, since a thread is about to run in it. */
void mote_keep_loaded(void);
