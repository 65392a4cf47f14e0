#include "runtime/os/windows/system.h"

#include <string.h>
#include <wchar.h>

#include "runtime/base/array.h"

/* Past this length, the path of a folder needs the \\?\ form. */
enum { SHORT_PATH = MAX_PATH - 12, PAUSE_MILLISECONDS = 15 };

static const wchar_t LONG_FORM[] = L"\\\\?\\", LONG_SHARE_FORM[] = L"\\\\?\\UNC\\", DEVICE_FORM[] = L"\\\\.\\";

static bool starts_with(const wchar_t *text, const wchar_t *start) { return !_wcsnicmp(text, start, wcslen(start)); }

/* The long form also reaches devices, as in \\?\pipe\name, and whole drives, as in \\?\C: */
static bool names_a_device(const wchar_t *full) {
    if (!starts_with(full, LONG_FORM)) return starts_with(full, DEVICE_FORM);
    const wchar_t *rest = full + wcslen(LONG_FORM);
    return !starts_with(full, LONG_SHARE_FORM) && !(rest[0] && starts_with(rest + 1, L":\\"));
}

static void replace_start(wchar_t *text, size_t count, const wchar_t *start) {
    wmemmove(text + wcslen(start), text + count, wcslen(text + count) + 1);
    wmemcpy(text, start, wcslen(start));
}

static UINT code_page_of(const char *text) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0) ? CP_UTF8 : CP_ACP;
}

int mote_wide_path(const char *path, MoteWidePath *wide) {
    wchar_t given[sizeof(MotePath)];
    if (!*path) return ENOENT;
    if (!MultiByteToWideChar(code_page_of(path), 0, path, -1, given, MOTE_COUNT(given))) return mote_last_errno();
    DWORD length = GetFullPathNameW(given, MOTE_COUNT(given), wide->text, NULL);
    if (length == 0) return mote_last_errno();
    if (length >= MOTE_COUNT(given)) return ENAMETOOLONG;
    wide->is_device = names_a_device(wide->text);
    if (length < SHORT_PATH || wide->is_device || starts_with(wide->text, LONG_FORM)) return 0;
    bool is_share = wide->text[0] == L'\\';
    replace_start(wide->text, is_share ? 2 : 0, is_share ? LONG_SHARE_FORM : LONG_FORM);
    return 0;
}

bool mote_narrow_path(const wchar_t *wide, MotePath *path) {
    bool is_share = starts_with(wide, LONG_SHARE_FORM);
    size_t skipped = is_share ? wcslen(LONG_SHARE_FORM) : starts_with(wide, LONG_FORM) ? wcslen(LONG_FORM) : 0;
    char *text = mote_narrow_text(wide + skipped);
    bool fits = mote_path_format(path, "%s%s", text && is_share ? "//" : "", text ? text : "");
    free(text);
    for (char *slash = path->text; (slash = strchr(slash, '\\'));) *slash = '/';
    return fits;
}

wchar_t *mote_wide_text(const char *text) {
    UINT code_page = code_page_of(text);
    int count = MultiByteToWideChar(code_page, 0, text, -1, NULL, 0);
    wchar_t *wide = count > 0 ? malloc((size_t)count * sizeof *wide) : NULL;
    if (wide) MultiByteToWideChar(code_page, 0, text, -1, wide, count);
    return wide;
}

char *mote_narrow_text(const wchar_t *wide) {
    int count = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = count > 0 ? malloc((size_t)count) : NULL;
    if (text) WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, count, NULL, NULL);
    return text;
}

/* The C library keeps a copy of the environment, which misses what a host with another C library sets. */
char *mote_environment_text(const char *name) {
    wchar_t *wide_name = mote_wide_text(name);
    DWORD count = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
    wchar_t *value = count > 0 ? calloc(count, sizeof *value) : NULL;
    char *text = value && GetEnvironmentVariableW(wide_name, value, count) < count ? mote_narrow_text(value) : NULL;
    free(value);
    free(wide_name);
    return text;
}

int mote_last_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_CANT_ACCESS_FILE:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_NOT_SAME_DEVICE:
        return EXDEV;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    default:
        return EIO;
    }
}

int mote_handle_open(const MoteWidePath *path, DWORD access, DWORD creation, HANDLE *handle) {
    *handle = CreateFileW(path->text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, creation,
                          FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return *handle == INVALID_HANDLE_VALUE ? mote_last_errno() : 0;
}

bool mote_wait_for_file(int *patience) {
    if (*patience <= 0) return false;
    Sleep(PAUSE_MILLISECONDS);
    *patience -= PAUSE_MILLISECONDS;
    return true;
}

void mote_keep_loaded(void) {
    HMODULE module;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, LONG_FORM, &module);
}
