/* Writes files whole or not at all. Each function gives true, or nil and the reason. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/script/native/binding.h"

static int outcome(lua_State *L, int failure) {
    if (!failure) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, strerror(failure));
    return 2;
}

/* Closes the file, and gives an errno or 0. */
static int fill(int file, const char *bytes, size_t count) {
    int failure = 0;
    while (count > 0 && !failure) {
        ssize_t written = write(file, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno != EINTR) {
            failure = errno;
        }
    }
    if (!failure && fsync(file) != 0 && errno != EINVAL) failure = errno;
    if (close(file) != 0 && !failure) failure = errno;
    return failure;
}

static int create(const char *path, const char *bytes, size_t count) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0) return errno;
    int failure = fill(file, bytes, count);
    if (failure) (void)unlink(path);
    return failure;
}

static int replace(const char *path, const char *bytes, size_t count) {
    struct stat old;
    if (stat(path, &old) != 0 || access(path, W_OK) != 0) return errno;
    if (!S_ISREG(old.st_mode)) return EINVAL;
    char draft[PATH_MAX];
    int length = snprintf(draft, sizeof draft, "%.*s/.mote-XXXXXX", (int)(strrchr(path, '/') - path), path);
    if (length < 0 || length >= PATH_MAX) return ENAMETOOLONG;
    int file = mkstemp(draft);
    if (file < 0) return errno;
    /* Only root may give a file away, and some file systems have neither owners nor modes. */
    bool keeps_group = fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, (uid_t)-1, old.st_gid) == 0;
    (void)fchmod(file, old.st_mode & (keeps_group ? ALLPERMS : ACCESSPERMS));
    int failure = fill(file, bytes, count);
    if (!failure && rename(draft, path) != 0) failure = errno;
    if (failure) (void)unlink(draft);
    return failure;
}

static int saving_create_file(lua_State *L) {
    size_t count = 0;
    const char *path = luaL_checkstring(L, 1);
    const char *bytes = luaL_checklstring(L, 2, &count);
    return outcome(L, create(path, bytes, count));
}

static int saving_replace_file(lua_State *L) {
    size_t count = 0;
    const char *path = luaL_checkstring(L, 1);
    const char *bytes = luaL_checklstring(L, 2, &count);
    char target[PATH_MAX];
    if (realpath(path, target)) return outcome(L, replace(target, bytes, count));
    return outcome(L, errno == ENOENT ? create(path, bytes, count) : errno);
}

static int saving_make_folder(lua_State *L) {
    return outcome(L, mkdir(luaL_checkstring(L, 1), ACCESSPERMS) == 0 ? 0 : errno);
}

void open_saving(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"create_file", saving_create_file},
        {"replace_file", saving_replace_file},
        {"make_folder", saving_make_folder},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
