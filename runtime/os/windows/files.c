/* Looking at files and folders. saving.c has the rest of files.h. */
#include "runtime/os/files.h"

#include <fcntl.h>
#include <io.h>

#include "runtime/os/windows/system.h"

/* A read may be part of a frame, so it waits only as long as a quick save by an editor takes. */
enum { READ_PATIENCE = 100 };

const char *mote_file_error(int failure) {
    return failure == EBUSY ? "Another program is using it" : strerror(failure);
}

/* Windows counts tenths of a microsecond since 1601. */
static double seconds_of(LARGE_INTEGER time) { return (double)(time.QuadPart - 116444736000000000) / 1e7; }

/* FAT keeps no ChangeTime. */
static int status_of_handle(HANDLE file, MoteFileStatus *status) {
    *status = (MoteFileStatus){0};
    if (GetFileType(file) != FILE_TYPE_DISK) return 0;
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &about) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return mote_last_errno();
    LARGE_INTEGER changed = times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime;
    uint64_t index = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow;
    status->is_plain = !(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    status->bytes = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    status->stamp = (uint64_t)changed.QuadPart ^ (index * 31 + status->bytes) * 0x9e3779b97f4a7c15U;
    status->changed = seconds_of(changed);
    status->modified = seconds_of(times.LastWriteTime);
    return 0;
}

/* Opening a file for its attributes alone never conflicts with another program's use of it. */
int mote_file_status(const char *path, MoteFileStatus *status) {
    MoteWidePath wide;
    HANDLE file;
    *status = (MoteFileStatus){0};
    int failure = mote_wide_path(path, &wide);
    if (failure || wide.is_device) return failure;
    failure = mote_handle_open(&wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &file);
    if (failure) return failure;
    failure = status_of_handle(file, status);
    CloseHandle(file);
    return failure;
}

static int open_patiently(const MoteWidePath *path, DWORD access, DWORD creation, HANDLE *file) {
    int failure, patience = READ_PATIENCE;
    do failure = mote_handle_open(path, access, creation, file);
    while (failure == EBUSY && mote_wait_for_file(&patience));
    return failure;
}

static int read_open_file(HANDLE file, size_t most, MoteBytes *content) {
    MoteFileStatus status;
    int failure = status_of_handle(file, &status);
    if (failure) return failure;
    if (!status.is_plain) return EINVAL;
    if (status.bytes > MOTE_MIN(most, UINT32_MAX)) return EFBIG;
    if (MOTE_RESERVE(*content, status.bytes) != MOTE_OK) return ENOMEM;
    DWORD count = 0;
    if (status.bytes > 0 && !ReadFile(file, content->items, (DWORD)status.bytes, &count, NULL))
        return mote_last_errno();
    if (count != status.bytes) return EIO;
    content->count = count;
    return 0;
}

int mote_file_read(const char *path, size_t most, MoteBytes *content) {
    MoteWidePath wide;
    HANDLE file;
    int failure = mote_wide_path(path, &wide);
    if (!failure) failure = wide.is_device ? EINVAL : open_patiently(&wide, GENERIC_READ, OPEN_EXISTING, &file);
    if (failure) return failure;
    failure = read_open_file(file, most, content);
    CloseHandle(file);
    return failure;
}

static bool is_folder(const MoteWidePath *path) {
    DWORD attributes = path->is_device ? 0 : GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* _wfopen would stop an editor from renaming a new version over the file. */
static int open_handle_for(const char *path, const char *mode, HANDLE *file) {
    bool updates = strchr(mode, '+');
    DWORD access = (mode[0] == 'r' || updates ? GENERIC_READ : 0) | (mode[0] != 'r' || updates ? GENERIC_WRITE : 0);
    DWORD creation = mode[0] == 'r' ? OPEN_EXISTING : mode[0] == 'w' ? CREATE_ALWAYS : OPEN_ALWAYS;
    MoteWidePath wide;
    int failure = mote_wide_path(path, &wide);
    if (failure) return failure;
    return is_folder(&wide) ? EISDIR : open_patiently(&wide, access, wide.is_device ? OPEN_EXISTING : creation, file);
}

FILE *mote_file_open(const char *path, const char *mode) {
    HANDLE file;
    int failure = open_handle_for(path, mode, &file);
    if (failure) {
        errno = failure;
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT | (mode[0] == 'a' ? _O_APPEND : 0));
    if (descriptor < 0) {
        CloseHandle(file);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, (char[]){mode[0], 'b', strchr(mode, '+') ? '+' : '\0', '\0'});
    if (!stream) _close(descriptor);
    return stream;
}

struct MoteFolder {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool has_entry;
    char name[3 * MAX_PATH];
};

static int start_search(const char *path, MoteFolder *folder) {
    MotePath full, pattern;
    MoteWidePath wide;
    int failure = mote_wide_path(path, &wide);
    if (failure) return failure;
    if (!wide.is_device && GetFileAttributesW(wide.text) == INVALID_FILE_ATTRIBUTES) return mote_last_errno();
    if (!is_folder(&wide)) return ENOTDIR;
    /* With the pattern's end, the path may need the long form. */
    bool fits = mote_narrow_path(wide.text, &full) && mote_path_format(&pattern, "%s/*", full.text);
    failure = fits ? mote_wide_path(pattern.text, &wide) : ENAMETOOLONG;
    if (failure) return failure;
    folder->search = FindFirstFileExW(wide.text, FindExInfoBasic, &folder->entry, FindExSearchNameMatch, NULL, 0);
    folder->has_entry = folder->search != INVALID_HANDLE_VALUE;
    /* An empty drive has not even "." in it. */
    return folder->has_entry || GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : mote_last_errno();
}

MoteFolder *mote_folder_open(const char *path) {
    MoteFolder *folder = malloc(sizeof *folder);
    int failure = folder ? start_search(path, folder) : ENOMEM;
    if (!failure) return folder;
    free(folder);
    errno = failure;
    return NULL;
}

const char *mote_folder_next(MoteFolder *folder) {
    if (!folder->has_entry) return NULL;
    WideCharToMultiByte(CP_UTF8, 0, folder->entry.cFileName, -1, folder->name, sizeof folder->name, NULL, NULL);
    folder->has_entry = FindNextFileW(folder->search, &folder->entry);
    return folder->name;
}

void mote_folder_close(MoteFolder *folder) {
    if (folder->search != INVALID_HANDLE_VALUE) FindClose(folder->search);
    free(folder);
}
