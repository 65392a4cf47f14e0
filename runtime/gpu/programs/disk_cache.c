#include "runtime/gpu/programs/disk_cache.h"

#include <inttypes.h>
#include <stdio.h>

#include "runtime/os/files.h"
#include "runtime/os/paths.h"

/* An entry is named by its key's hash and SUFFIX. */
#define SUFFIX ".mote-program"
#define MAGIC "motebin1"

enum {
    HASH_DIGITS = 16,
    NAME_BYTES = HASH_DIGITS + sizeof SUFFIX,
    /* Measuring the folder is slow, so each time leaves this much free. No entry may be larger. */
    HEADROOM = MOTE_DISK_CACHE_BYTES / 16,
};

/* The key follows, and then the value. */
typedef struct Header {
    char magic[sizeof MAGIC - 1];
    uint32_t key_bytes, value_bytes;
    uint64_t value_hash;
} Header;

typedef struct Entry {
    char name[NAME_BYTES];
    double used;
    uint64_t bytes;
} Entry;

/* What this thread may still write to the folder that it last measured. */
static _Thread_local struct {
    MotePath folder;
    size_t bytes;
} allowance;

/* The path ends in a slash. */
static bool find_folder(const char *chosen, MotePath *folder) {
    MotePath variable, caches;
    if (!chosen && mote_path_from_environment("MOTE_CACHE", &variable)) chosen = variable.text;
    if (chosen) return chosen[0] && mote_path_format(folder, "%s/", chosen);
    return mote_cache_folder(&caches) && mote_path_format(folder, "%s/mote/programs/", caches.text);
}

static bool find_entry(const char *folder, const MoteBytes *key, MotePath *path) {
    return folder && mote_path_format(path, "%s%016" PRIx64 SUFFIX, folder, mote_bytes_hash(key->items, key->count));
}

static Header header_of(const MoteBytes *key, const char *value, uint32_t value_bytes) {
    Header header = {
        .key_bytes = key->count, .value_bytes = value_bytes, .value_hash = mote_bytes_hash(value, value_bytes)};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    return header;
}

char *mote_disk_cache_find(const char *chosen) {
    MotePath folder;
    char *copy = find_folder(chosen, &folder) ? malloc(strlen(folder.text) + 1) : NULL;
    return copy ? memcpy(copy, folder.text, strlen(folder.text) + 1) : NULL;
}

bool mote_disk_cache_read(const char *folder, const MoteBytes *key, MoteBytes *value) {
    MotePath path;
    size_t start = sizeof(Header) + key->count;
    if (!find_entry(folder, key, &path)) return false;
    if (mote_file_read(path.text, HEADROOM, value) != 0 || value->count <= start) return false;

    Header expected = header_of(key, value->items + start, (uint32_t)(value->count - start));
    if (memcmp(value->items, &expected, sizeof expected) != 0) return false;
    if (memcmp(value->items + sizeof expected, key->items, key->count) != 0) return false;
    value->count = expected.value_bytes;
    memmove(value->items, value->items + start, value->count);
    mote_file_touch(path.text);
    return true;
}

static bool is_our_name(const char *name) {
    if (strlen(name) >= NAME_BYTES) return false;
    if (strncmp(name, MOTE_PARTIAL_FILE_PREFIX, strlen(MOTE_PARTIAL_FILE_PREFIX)) == 0) return true;
    return strspn(name, "0123456789abcdef") == HASH_DIGITS && strcmp(name + HASH_DIGITS, SUFFIX) == 0;
}

static int latest_first(const void *a, const void *b) {
    double first = ((const Entry *)a)->used, second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

/* Leaves HEADROOM free. What a killed process left half written ages like any entry. */
static void evict(const MotePath *folder, MoteFolder *listing) {
    MOTE_ARRAY(Entry) entries = {0};
    MotePath path;
    for (const char *name; (name = mote_folder_next(listing));) {
        MoteFileStatus status;
        if (!is_our_name(name) || !mote_path_format(&path, "%s%s", folder->text, name)) continue;
        if (mote_file_status(path.text, &status) != 0 || !status.is_plain) continue;
        Entry entry = {.used = status.modified, .bytes = MOTE_MIN(status.bytes, (uint64_t)MOTE_DISK_CACHE_BYTES)};
        memcpy(entry.name, name, strlen(name) + 1);
        if (MOTE_PUSH(entries, entry) != MOTE_OK) break;
    }
    if (!entries.items) return;
    qsort(entries.items, entries.count, sizeof *entries.items, latest_first);
    uint64_t total = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        total += entries.items[i].bytes;
        if (total <= MOTE_DISK_CACHE_BYTES - HEADROOM) continue;
        if (mote_path_format(&path, "%s%s", folder->text, entries.items[i].name)) (void)mote_file_remove(path.text);
    }
    MOTE_FREE(entries);
}

static void make_folders(MotePath folder) {
    for (char *slash = folder.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mote_folder_make(folder.text, true);
        *slash = '/';
    }
}

static bool make_room(const MotePath *folder, size_t bytes) {
    if (bytes > HEADROOM) return false;
    if (mote_file_status(folder->text, &(MoteFileStatus){0}) != 0) make_folders(*folder);
    if (bytes > allowance.bytes || strcmp(folder->text, allowance.folder.text) != 0) {
        MoteFolder *listing = mote_folder_open(folder->text);
        if (!listing) return false;
        evict(folder, listing);
        mote_folder_close(listing);
        allowance.folder = *folder;
        allowance.bytes = HEADROOM;
    }
    allowance.bytes -= bytes;
    return true;
}

/* It does not wait for the disk: the hash catches whatever a power cut leaves. */
void mote_disk_cache_write(const char *folder, const MoteBytes *key, const MoteBytes *value) {
    MotePath folder_path, path;
    if (!find_entry(folder, key, &path) || !mote_path_format(&folder_path, "%s", folder)) return;
    Header header = header_of(key, value->items, value->count);
    MoteBytes entry = {0};
    if (mote_bytes_append(&entry, &header, sizeof header) == MOTE_OK &&
        mote_bytes_append(&entry, key->items, key->count) == MOTE_OK &&
        mote_bytes_append(&entry, value->items, value->count) == MOTE_OK && make_room(&folder_path, entry.count))
        (void)mote_file_put(path.text, entry.items, entry.count);
    MOTE_FREE(entry);
}
