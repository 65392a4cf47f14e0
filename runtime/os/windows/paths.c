#include "runtime/os/paths.h"

#include <string.h>

#include "runtime/base/array.h"
#include "runtime/os/windows/system.h"

static bool empty_unless(bool found, MotePath *path) {
    if (!found) path->text[0] = '\0';
    return found;
}

static bool is_same_file(HANDLE file, const MoteWidePath *path) {
    HANDLE other;
    BY_HANDLE_FILE_INFORMATION a, b;
    if (mote_handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &other) != 0) return false;
    bool knows_both = GetFileInformationByHandle(file, &a) && GetFileInformationByHandle(other, &b);
    CloseHandle(other);
    return knows_both && a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && a.nFileIndexHigh == b.nFileIndexHigh &&
           a.nFileIndexLow == b.nFileIndexLow;
}

/* Some RAM disks and virtual drives give no final path, nor does Wine for a long one. They do give the file's path
 * within its drive, which is the drive that was named unless a link leads off it. */
static bool find_path_on_drive(HANDLE file, const MoteWidePath *path, MoteWidePath *final) {
    union {
        FILE_NAME_INFO info;
        wchar_t room[sizeof(MotePath)];
    } name;
    const wchar_t *colon = wcschr(path->text, L':');
    if (!colon || !GetFileInformationByHandleEx(file, FileNameInfo, &name, sizeof name)) return false;
    *final = (MoteWidePath){.text = {L'\\', L'\\', L'?', L'\\', colon[-1], L':'}};
    memcpy(final->text + wcslen(final->text), name.info.FileName, name.info.FileNameLength);
    return is_same_file(file, final);
}

static bool find_final_path(const MoteWidePath *path, MoteWidePath *final) {
    HANDLE file;
    if (path->is_device || mote_handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, &file) != 0) return false;
    DWORD length = GetFinalPathNameByHandleW(file, final->text, MOTE_COUNT(final->text), VOLUME_NAME_DOS);
    bool found = length > 0 ? length < MOTE_COUNT(final->text) : find_path_on_drive(file, path, final);
    CloseHandle(file);
    return found;
}

/* Wine's final paths keep the 8.3 names that they were opened with. */
static bool lengthen_names(MotePath *path) {
    MoteWidePath given, lengthened;
    if (!strchr(path->text, '~') || mote_wide_path(path->text, &given) != 0) return true;
    DWORD length = GetLongPathNameW(given.text, lengthened.text, MOTE_COUNT(lengthened.text));
    return length == 0 || length >= MOTE_COUNT(lengthened.text) || mote_narrow_path(lengthened.text, path);
}

bool mote_real_path(const char *path, MotePath *real) {
    MoteWidePath wide, final;
    bool found = mote_wide_path(path, &wide) == 0 && find_final_path(&wide, &final);
    return empty_unless(found && mote_narrow_path(final.text, real) && lengthen_names(real), real);
}

bool mote_path_from_environment(const char *name, MotePath *path) {
    char *value = mote_environment_text(name);
    bool is_set = value;
    mote_path_format(path, "%s", is_set ? value : "");
    free(value);
    for (char *slash = path->text; (slash = strchr(slash, '\\'));) *slash = '/';
    return is_set;
}

bool mote_working_folder(MotePath *folder) {
    wchar_t wide[sizeof(MotePath)];
    DWORD length = GetCurrentDirectoryW(MOTE_COUNT(wide), wide);
    return empty_unless(length > 0 && length < MOTE_COUNT(wide) && mote_narrow_path(wide, folder), folder);
}

bool mote_cache_folder(MotePath *folder) {
    return mote_path_from_environment("LOCALAPPDATA", folder) && folder->text[0];
}

bool mote_temporary_folder(MotePath *folder) {
    wchar_t wide[MAX_PATH + 1];
    MotePath given;
    bool found = GetTempPathW(MOTE_COUNT(wide), wide) && mote_narrow_path(wide, &given);
    return empty_unless(found && mote_real_path(given.text, folder), folder);
}

static bool narrow_and_free(wchar_t *wide, MotePath *path) {
    char *text = wide ? mote_narrow_text(wide) : NULL;
    bool fits = mote_path_format(path, "%s", text ? text : "");
    free(text);
    free(wide);
    return fits;
}

bool mote_path_fold_case(const char *path, MotePath *folded) {
    wchar_t *wide = mote_wide_text(path);
    if (wide)
        LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, wide, -1, wide, (int)wcslen(wide) + 1, NULL, NULL, 0);
    return narrow_and_free(wide, folded);
}

bool mote_path_to_utf8(const char *path, MotePath *utf8) { return narrow_and_free(mote_wide_text(path), utf8); }

bool mote_binary_folder(MotePath *folder) {
    static const wchar_t in_this_binary = 0;
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module;
    wchar_t name[sizeof(MotePath)];
    MotePath binary;
    bool found = GetModuleHandleExW(flags, &in_this_binary, &module) &&
                 GetModuleFileNameW(module, name, MOTE_COUNT(name)) && mote_narrow_path(name, &binary) &&
                 mote_real_path(binary.text, folder);
    char *last_slash = found ? strrchr(folder->text, '/') : NULL;
    if (last_slash) *last_slash = '\0';
    return empty_unless(last_slash, folder);
}
