/* A page has no environment, and no folder for caches or temporary files. */
#include "runtime/os/paths.h"

#include "runtime/os/web/page.h"

static bool end_at(int length, MotePath *path) {
    bool found = length > 0 && (size_t)length < sizeof path->text;
    path->text[found ? length : 0] = '\0';
    return found;
}

bool mote_real_path(const char *path, MotePath *real) {
    return end_at(mote_page_real_path(path, real->text, sizeof real->text), real);
}

bool mote_working_folder(MotePath *folder) {
    return end_at(mote_page_working_folder(folder->text, sizeof folder->text), folder);
}

bool mote_path_from_environment(const char *name, MotePath *path) {
    (void)name;
    return end_at(0, path);
}

bool mote_cache_folder(MotePath *folder) { return end_at(0, folder); }

bool mote_temporary_folder(MotePath *folder) { return end_at(0, folder); }

bool mote_path_fold_case(const char *path, MotePath *folded) { return mote_path_format(folded, "%s", path); }

bool mote_path_to_utf8(const char *path, MotePath *utf8) { return mote_path_format(utf8, "%s", path); }

/* bindings/web/module/files.js has the stock effects in the root. */
bool mote_binary_folder(MotePath *folder) { return mote_path_format(folder, "/"); }
