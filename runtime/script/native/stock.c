/* Finds the stock effects from where this binary is, so that an installation can be moved. They are beside it, in a
 * build tree, a rock or a game's own folder, or else in their place under the same prefix. */
#include "runtime/os/paths.h"
#include "runtime/script/native/binding.h"

static MotePath stock;

static bool look_in(const MotePath *folder, size_t length, const char *name) {
    MotePath path;
    return mote_path_format(&path, "%.*s/%s", (int)length, folder->text, name) && mote_real_path(path.text, &stock);
}

/* This runs as the binary is loaded, before the host can change its working folder. */
MOTE_AT_LOAD(find_stock) {
    static const char *const binary_folders[] = {"/" MOTE_PROGRAM_FOLDER, "/" MOTE_MODULE_FOLDER,
                                                 "/" MOTE_LIBRARY_FOLDER, NULL};
    MotePath folder;
    if (!mote_binary_folder(&folder)) return;
    size_t length = strlen(folder.text);
    if (look_in(&folder, length, "mote-effects")) return;
    for (const char *const *ending = binary_folders; *ending; ending++) {
        if (strlen(*ending) > length) continue;
        size_t prefix = length - strlen(*ending);
        if (strcmp(folder.text + prefix, *ending) == 0 && look_in(&folder, prefix, MOTE_STOCK_FOLDER)) return;
    }
}

void open_stock(lua_State *L) {
    lua_pushstring(L, stock.text[0] ? stock.text : NULL);
    lua_setfield(L, -2, "stock");
}
