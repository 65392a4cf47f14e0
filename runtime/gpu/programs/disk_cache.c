#include "runtime/gpu/programs/disk_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* An entry is named by its key's hash and SUFFIX. While it is being written, UNIQUE follows, as mkstemp fills it in. */
#define SUFFIX ".mote-program"
#define UNIQUE ".XXXXXX"
#define MAGIC "motebin1"

enum {
    HASH_DIGITS = 16,
    NAME_BYTES = HASH_DIGITS + sizeof(SUFFIX UNIQUE),
    /* Measuring the folder is slow, so each time leaves this much free. No entry may be larger. */
    HEADROOM = MOTE_DISK_CACHE_BYTES / 16,
};

/* The key follows, and then the value. */
typedef struct Header {
    char magic[sizeof MAGIC - 1];
    uint32_t key_bytes, value_bytes;
    uint64_t value_hash;
} Header;

typedef struct Path {
    char text[PATH_MAX];
} Path;

typedef struct Entry {
    char name[NAME_BYTES];
    struct timespec used;
    off_t bytes;
} Entry;

/* What this thread may still write to the folder that it last measured. */
static _Thread_local struct {
    Path folder;
    size_t bytes;
} allowance;

static bool join(Path *path, const char *start, const char *end) {
    int length = snprintf(path->text, sizeof path->text, "%s%s", start, end);
    return length > 0 && (size_t)length < sizeof path->text;
}

static bool find_folder(Path *folder) {
    const char *chosen = getenv("MOTE_CACHE");
    if (chosen) return *chosen && join(folder, chosen, "/");
    const char *caches = getenv("XDG_CACHE_HOME");
    if (caches && *caches == '/') return join(folder, caches, "/mote/programs/");
    const char *home = getenv("HOME");
    return home && *home == '/' && join(folder, home, "/.cache/mote/programs/");
}

static bool find_entry(const Path *folder, const MoteBytes *key, Path *path) {
    char name[NAME_BYTES];
    (void)snprintf(name, sizeof name, "%016" PRIx64 SUFFIX, mote_bytes_hash(key->items, key->count));
    return join(path, folder->text, name);
}

static Header header_of(const MoteBytes *key, const char *value, uint32_t value_bytes) {
    Header header = {
        .key_bytes = key->count, .value_bytes = value_bytes, .value_hash = mote_bytes_hash(value, value_bytes)};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    return header;
}

bool mote_disk_cache_is_on(void) {
    Path folder;
    return find_folder(&folder);
}

static bool read_entry(int file, const MoteBytes *key, MoteBytes *value) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > HEADROOM) return false;
    size_t bytes = (size_t)status.st_size;
    size_t start = sizeof(Header) + key->count;
    if (bytes <= start || MOTE_RESERVE(*value, bytes) != MOTE_OK || !value->items) return false;
    if (read(file, value->items, bytes) != (ssize_t)bytes) return false;

    Header expected = header_of(key, value->items + start, (uint32_t)(bytes - start));
    if (memcmp(value->items, &expected, sizeof expected) != 0) return false;
    if (memcmp(value->items + sizeof expected, key->items, key->count) != 0) return false;
    value->count = expected.value_bytes;
    memmove(value->items, value->items + start, value->count);
    return true;
}

bool mote_disk_cache_read(const MoteBytes *key, MoteBytes *value) {
    Path folder;
    Path path;
    if (!find_folder(&folder) || !find_entry(&folder, key, &path)) return false;
    int file = open(path.text, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (file < 0) return false;
    bool found = read_entry(file, key, value);
    if (found) (void)futimens(file, NULL);
    (void)close(file);
    return found;
}

static bool is_our_name(const char *name) {
    if (strspn(name, "0123456789abcdef") != HASH_DIGITS) return false;
    const char *rest = name + HASH_DIGITS;
    return strcmp(rest, SUFFIX) == 0 ||
           (strlen(rest) == strlen(SUFFIX UNIQUE) && strncmp(rest, SUFFIX ".", strlen(SUFFIX ".")) == 0);
}

static int latest_first(const void *a, const void *b) {
    struct timespec first = ((const Entry *)a)->used;
    struct timespec second = ((const Entry *)b)->used;
    if (first.tv_sec != second.tv_sec) return first.tv_sec < second.tv_sec ? 1 : -1;
    return (first.tv_nsec < second.tv_nsec) - (first.tv_nsec > second.tv_nsec);
}

/* Leaves HEADROOM free. What a killed process left half written ages like any entry. */
static void evict(DIR *folder) {
    MOTE_ARRAY(Entry) entries = {0};
    for (const struct dirent *each; (each = readdir(folder));) {
        struct stat status;
        if (!is_our_name(each->d_name) || fstatat(dirfd(folder), each->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        Entry entry = {.used = status.st_mtim, .bytes = MOTE_MIN(status.st_size, MOTE_DISK_CACHE_BYTES)};
        memcpy(entry.name, each->d_name, strlen(each->d_name) + 1);
        if (S_ISREG(status.st_mode) && MOTE_PUSH(entries, entry) != MOTE_OK) break;
    }
    if (!entries.items) return;
    qsort(entries.items, entries.count, sizeof *entries.items, latest_first);
    int64_t total = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        total += entries.items[i].bytes;
        if (total > MOTE_DISK_CACHE_BYTES - HEADROOM) (void)unlinkat(dirfd(folder), entries.items[i].name, 0);
    }
    MOTE_FREE(entries);
}

static void make_folders(Path folder) {
    for (char *slash = folder.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(folder.text, S_IRWXU);
        *slash = '/';
    }
}

static bool make_room(const Path *folder, size_t bytes) {
    if (bytes > HEADROOM) return false;
    if (access(folder->text, F_OK) != 0) make_folders(*folder);
    if (bytes > allowance.bytes || strcmp(folder->text, allowance.folder.text) != 0) {
        DIR *listing = opendir(folder->text);
        if (!listing) return false;
        evict(listing);
        (void)closedir(listing);
        allowance.folder = *folder;
        allowance.bytes = HEADROOM;
    }
    allowance.bytes -= bytes;
    return true;
}

static bool write_whole(int file, const void *bytes, size_t count) {
    return write(file, bytes, count) == (ssize_t)count;
}

/* There is no fsync: the hash catches whatever a power cut leaves. */
void mote_disk_cache_write(const MoteBytes *key, const MoteBytes *value) {
    Path folder;
    Path path;
    Path partial;
    if (!find_folder(&folder) || !find_entry(&folder, key, &path) || !join(&partial, path.text, UNIQUE)) return;
    if (!make_room(&folder, sizeof(Header) + key->count + value->count)) return;
    int file = mkstemp(partial.text);
    if (file < 0) return;
    Header header = header_of(key, value->items, value->count);
    bool written = write_whole(file, &header, sizeof header) && write_whole(file, key->items, key->count) &&
                   write_whole(file, value->items, value->count);
    if (close(file) != 0 || !written || rename(partial.text, path.text) != 0) (void)unlink(partial.text);
}
