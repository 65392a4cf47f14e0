/* The functions of files.h that change the disk. */
#include "runtime/os/files.h"
#include "runtime/os/windows/system.h"

/* How long to wait for another program to close a file, in milliseconds. */
enum { USERS_PATIENCE = 2000, CACHES_PATIENCE = 50 };

enum { KEPT_ATTRIBUTES = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED };

typedef enum Writing { SAVING, CREATING, PUTTING } Writing;

static int outcome(BOOL succeeded) { return succeeded ? 0 : mote_last_errno(); }

static bool has_attribute(const MoteWidePath *path, DWORD attribute) {
    DWORD attributes = GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

static int write_and_close(HANDLE file, const char *bytes, size_t count, bool waits_for_disk) {
    int failure = 0;
    for (DWORD written = 0; count > 0 && !failure; bytes += written, count -= written)
        failure = outcome(WriteFile(file, bytes, (DWORD)MOTE_MIN(count, 1 << 24), &written, NULL));
    if (!failure && waits_for_disk) failure = outcome(FlushFileBuffers(file));
    CloseHandle(file);
    return failure;
}

static int open_partial(const MoteWidePath *beside, MoteWidePath *partial, HANDLE *file) {
    static LONG serial;
    MotePath full, path;
    if (!mote_narrow_path(beside->text, &full)) return ENAMETOOLONG;
    int folder_length = (int)(strrchr(full.text, '/') - full.text), failure;
    do {
        bool fits = mote_path_format(&path, "%.*s/" MOTE_PARTIAL_FILE_PREFIX "%lu-%lu", folder_length, full.text,
                                     GetCurrentProcessId(), (DWORD)InterlockedIncrement(&serial));
        failure = fits ? mote_wide_path(path.text, partial) : ENAMETOOLONG;
        if (!failure) failure = mote_handle_open(partial, GENERIC_WRITE, CREATE_NEW, file);
    } while (failure == EEXIST);
    return failure;
}

/* A file that is open cannot be replaced, but if its reader allows that, it can be renamed and deleted. For a moment
 * there is then no file, so this is the second choice. */
static int move_over_open_file(const MoteWidePath *from, const MoteWidePath *to) {
    MoteWidePath aside;
    HANDLE claim;
    int failure = open_partial(to, &aside, &claim);
    if (failure) return failure;
    CloseHandle(claim);
    failure = outcome(MoveFileExW(to->text, aside.text, MOVEFILE_REPLACE_EXISTING));
    if (!failure) {
        failure = outcome(MoveFileExW(from->text, to->text, 0));
        /* If the old file cannot go back, it is kept under the other name. */
        if (failure && !MoveFileExW(aside.text, to->text, 0)) return failure;
    }
    DeleteFileW(aside.text);
    return failure;
}

/* Windows denies access to a file that is open, as it does to one that this user may not change. */
static int move(const MoteWidePath *from, const MoteWidePath *to, DWORD flags, int patience) {
    int failure;
    do {
        failure = outcome(MoveFileExW(from->text, to->text, flags));
        if (failure != EACCES || flags != MOVEFILE_REPLACE_EXISTING) continue;
        if (has_attribute(to, FILE_ATTRIBUTE_DIRECTORY)) return EISDIR;
        if (has_attribute(to, ~(DWORD)0) && !has_attribute(to, FILE_ATTRIBUTE_READONLY))
            failure = move_over_open_file(from, to);
    } while (failure == EBUSY && mote_wait_for_file(&patience));
    return failure;
}

/* Gives memory to free, or null if the file system has no permissions. */
static void *read_permissions(const MoteWidePath *path, DWORD *bytes) {
    GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, NULL, 0, bytes);
    void *permissions = *bytes > 0 ? calloc(*bytes, 1) : NULL;
    if (permissions && GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, permissions, *bytes, bytes))
        return permissions;
    free(permissions);
    return NULL;
}

/* Most files have only what they inherit from their folder, and so does the new one. */
static void copy_permissions(const MoteWidePath *old, const MoteWidePath *partial) {
    DWORD attributes = GetFileAttributesW(old->text), bytes = 0, inherited_bytes = 0;
    if (attributes == INVALID_FILE_ATTRIBUTES) return;
    SetFileAttributesW(partial->text, (attributes & KEPT_ATTRIBUTES) | FILE_ATTRIBUTE_ARCHIVE);
    void *own = read_permissions(old, &bytes), *inherited = read_permissions(partial, &inherited_bytes);
    if (own && inherited && (bytes != inherited_bytes || memcmp(own, inherited, bytes) != 0))
        SetFileSecurityW(partial->text, DACL_SECURITY_INFORMATION, own);
    free(own);
    free(inherited);
}

static int write_atomically(const char *path, const char *bytes, size_t count, Writing writing) {
    MoteWidePath wide, partial;
    HANDLE file;
    int failure = mote_wide_path(path, &wide);
    if (!failure) failure = wide.is_device ? EINVAL : open_partial(&wide, &partial, &file);
    if (failure) return failure;
    if (writing == SAVING) copy_permissions(&wide, &partial);
    failure = write_and_close(file, bytes, count, writing != PUTTING);
    if (!failure) {
        failure = move(&partial, &wide, writing == CREATING ? 0 : MOVEFILE_REPLACE_EXISTING,
                       writing == PUTTING ? CACHES_PATIENCE : USERS_PATIENCE);
    }
    if (failure) DeleteFileW(partial.text);
    return failure;
}

/* A program that has the file open may have closed it by the time that it is replaced. */
static int check_writable(const MoteWidePath *path) {
    if (has_attribute(path, FILE_ATTRIBUTE_READONLY)) return EACCES;
    HANDLE file;
    int failure = mote_handle_open(path, GENERIC_WRITE, OPEN_EXISTING, &file);
    if (!failure) CloseHandle(file);
    return failure == EBUSY ? 0 : failure;
}

int mote_file_save(const char *path, const char *bytes, size_t count) {
    MoteFileStatus old;
    MoteWidePath wide;
    int failure = mote_file_status(path, &old);
    if (failure == ENOENT) return write_atomically(path, bytes, count, SAVING);
    if (!failure) failure = mote_wide_path(path, &wide);
    if (failure) return failure;
    if (!old.is_plain) {
        if (!wide.is_device && has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY)) return EISDIR;
        HANDLE stream;
        failure = mote_handle_open(&wide, GENERIC_WRITE, OPEN_EXISTING, &stream);
        return failure ? failure : write_and_close(stream, bytes, count, false);
    }
    failure = check_writable(&wide);
    if (failure) return failure;
    MotePath target;
    return write_atomically(mote_real_path(path, &target) ? target.text : path, bytes, count, SAVING);
}

int mote_file_create(const char *path, const char *bytes, size_t count) {
    if (mote_file_status(path, &(MoteFileStatus){0}) == 0) return EEXIST;
    return write_atomically(path, bytes, count, CREATING);
}

int mote_file_put(const char *path, const char *bytes, size_t count) {
    return write_atomically(path, bytes, count, PUTTING);
}

void mote_file_touch(const char *path) {
    MoteWidePath wide;
    HANDLE file;
    if (mote_wide_path(path, &wide) != 0 || wide.is_device) return;
    if (mote_handle_open(&wide, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, &file) != 0) return;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    SetFileTime(file, NULL, &now, &now);
    CloseHandle(file);
}

int mote_file_rename(const char *from, const char *to) {
    MoteWidePath wide_from, wide_to;
    int failure = mote_wide_path(from, &wide_from);
    if (!failure) failure = mote_wide_path(to, &wide_to);
    if (!failure && (wide_from.is_device || wide_to.is_device)) failure = EINVAL;
    return failure ? failure : move(&wide_from, &wide_to, MOVEFILE_REPLACE_EXISTING, USERS_PATIENCE);
}

int mote_file_remove(const char *path) {
    MoteWidePath wide;
    int failure = mote_wide_path(path, &wide), patience = CACHES_PATIENCE;
    if (failure || wide.is_device) return failure ? failure : EINVAL;
    bool is_folder = has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
    do failure = outcome(is_folder ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text));
    while (failure == EBUSY && mote_wait_for_file(&patience));
    return failure;
}

int mote_folder_make(const char *path, bool is_private) {
    (void)is_private;
    /* For the root of a drive, CreateDirectory would deny access. */
    if (mote_file_status(path, &(MoteFileStatus){0}) == 0) return EEXIST;
    MoteWidePath wide;
    int failure = mote_wide_path(path, &wide);
    return failure ? failure : outcome(CreateDirectoryW(wide.text, NULL));
}
