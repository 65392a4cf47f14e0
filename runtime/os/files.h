/* Files and folders. A function that returns an int returns 0, or else an errno. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "runtime/base/bytes.h"

typedef struct MoteFileStatus {
    bool is_plain; /* not a folder, a device or a pipe */
    uint64_t bytes;
    uint64_t stamp;  /* changes whenever the file does */
    double changed;  /* its content, name or mode, in mote_calendar_seconds */
    double modified; /* its content, or the time of its last `mote_file_touch` */
} MoteFileStatus;

/* The sentence for an errno. */
const char *mote_file_error(int failure);

int mote_file_status(const char *path, MoteFileStatus *status);

/* Reads a plain file of at most `most` bytes. `content` starts empty, and is the caller's to free. */
int mote_file_read(const char *path, size_t most, MoteBytes *content);

/* All writing is atomic: the bytes go to a hidden file in the same folder, which then takes the path's name. The
 * hidden file's name starts with this, and a process that is killed may leave one behind. */
#define MOTE_PARTIAL_FILE_PREFIX ".mote-"

/* For a user's file. It waits for the disk, writes through links, and keeps the old file's owner and mode. A device or
 * a pipe is written to, and not replaced. */
int mote_file_save(const char *path, const char *bytes, size_t count);

/* The same, but it fails if anything has that name. */
int mote_file_create(const char *path, const char *bytes, size_t count);

/* For a file that can be made again, such as a cache's. It does not wait for the disk, replaces a link itself, and
 * gives the file to this user alone. */
int mote_file_put(const char *path, const char *bytes, size_t count);

void mote_file_touch(const char *path);

/* These stand for fopen, remove and rename as POSIX has them: every file is binary, an empty folder can be removed,
 * and renaming replaces a file. */
FILE *mote_file_open(const char *path, const char *mode);
int mote_file_remove(const char *path);
int mote_file_rename(const char *from, const char *to);

/* A private folder is for this user alone. It fails if anything has that name. On Windows, private files and folders
 * take the permissions of the folder that they are in. */
int mote_folder_make(const char *path, bool is_private);

typedef struct MoteFolder MoteFolder;

/* Returns null, and sets errno, if the folder cannot be listed. */
MoteFolder *mote_folder_open(const char *path);

/* The name of the next entry, which lasts until the next call, or null. It may be "." or "..". */
const char *mote_folder_next(MoteFolder *folder);
void mote_folder_close(MoteFolder *folder);
