/* A world's files are those that the page has given it or fetched for it. None can be written. */
#include "runtime/os/files.h"

#include <errno.h>

#include "runtime/os/web/page.h"

struct MoteFolder {
    size_t next, count;
    char names[];
};

const char *mote_file_error(int failure) { return strerror(failure); }

int mote_file_status(const char *path, MoteFileStatus *status) {
    int bytes = mote_page_read_file(path, NULL, 0);
    if (bytes < 0 && mote_page_list_folder(path, NULL, 0) < 0) return ENOENT;
    *status = (MoteFileStatus){
        .is_plain = bytes >= 0, .bytes = (uint64_t)MOTE_MAX(bytes, 0), .stamp = mote_page_file_version(path)};
    return 0;
}

int mote_file_read(const char *path, size_t most, MoteBytes *content) {
    int bytes = mote_page_read_file(path, NULL, 0);
    if (bytes < 0) return ENOENT;
    if ((size_t)bytes > most) return EFBIG;
    if (MOTE_RESERVE(*content, (size_t)bytes + 1) != MOTE_OK) return ENOMEM;
    content->count = (uint32_t)mote_page_read_file(path, content->items, (size_t)bytes);
    return 0;
}

int mote_file_save(const char *path, const char *bytes, size_t count) {
    (void)path, (void)bytes, (void)count;
    return EROFS;
}

int mote_file_create(const char *path, const char *bytes, size_t count) { return mote_file_save(path, bytes, count); }

int mote_file_put(const char *path, const char *bytes, size_t count) { return mote_file_save(path, bytes, count); }

void mote_file_touch(const char *path) { (void)path; }

FILE *mote_file_open(const char *path, const char *mode) {
    (void)path, (void)mode;
    errno = EROFS;
    return NULL;
}

int mote_file_remove(const char *path) {
    (void)path;
    return EROFS;
}

int mote_folder_make(const char *path, bool is_private) {
    (void)path, (void)is_private;
    return EROFS;
}

MoteFolder *mote_folder_open(const char *path) {
    int count = mote_page_list_folder(path, NULL, 0);
    MoteFolder *folder = count < 0 ? NULL : malloc(sizeof *folder + (size_t)count);
    if (!folder) {
        errno = count < 0 ? ENOENT : ENOMEM;
        return NULL;
    }
    folder->next = 0;
    folder->count = (size_t)mote_page_list_folder(path, folder->names, (size_t)count);
    return folder;
}

const char *mote_folder_next(MoteFolder *folder) {
    if (folder->next == folder->count) return NULL;
    const char *name = folder->names + folder->next;
    folder->next += strlen(name) + 1;
    return name;
}

void mote_folder_close(MoteFolder *folder) { free(folder); }
