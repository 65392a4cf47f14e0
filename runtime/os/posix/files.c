#include "runtime/os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/os/paths.h"

enum { MOST_LINKS = 40, PRIVATE_FILE = S_IRUSR | S_IWUSR };

static int outcome(int result) { return result == 0 ? 0 : errno; }

static double seconds_of(struct timespec time) { return (double)time.tv_sec + (double)time.tv_nsec / 1e9; }

const char *mote_file_error(int failure) { return strerror(failure); }

int mote_file_status(const char *path, MoteFileStatus *status) {
    struct stat file;
    if (stat(path, &file) != 0) return errno;
    uint64_t nanoseconds = (uint64_t)file.st_ctim.tv_sec * 1000000000 + (uint64_t)file.st_ctim.tv_nsec;
    *status = (MoteFileStatus){
        .is_plain = S_ISREG(file.st_mode),
        .bytes = (uint64_t)file.st_size,
        .stamp = nanoseconds ^ (file.st_ino * 31 + (uint64_t)file.st_size) * 0x9e3779b97f4a7c15U,
        .changed = seconds_of(file.st_ctim),
        .modified = seconds_of(file.st_mtim),
    };
    return 0;
}

static int read_open_file(int file, size_t most, MoteBytes *content) {
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return EINVAL;
    size_t count = (size_t)status.st_size;
    if (count > most) return EFBIG;
    if (MOTE_RESERVE(*content, count) != MOTE_OK) return ENOMEM;
    if (read(file, content->items, count) != (ssize_t)count) return EIO;
    content->count = (uint32_t)count;
    return 0;
}

/* O_NONBLOCK keeps a pipe with no writer from hanging the call. */
int mote_file_read(const char *path, size_t most, MoteBytes *content) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return errno;
    int failure = read_open_file(file, most, content);
    (void)close(file);
    return failure;
}

static int write_and_close(int file, const char *bytes, size_t count, bool waits_for_disk) {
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
    if (!failure && waits_for_disk && fsync(file) != 0 && errno != EINVAL) failure = errno;
    if (close(file) != 0 && !failure) failure = errno;
    return failure;
}

/* The length of a path's folder, with its closing slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* mkstemp would ignore the umask. Returns -1, and sets errno, if it fails. */
static int open_partial(const char *path, mode_t mode, MotePath *partial) {
    static atomic_uint serial;
    int file = -1;
    do {
        errno = ENAMETOOLONG;
        if (mote_path_format(partial, "%.*s" MOTE_PARTIAL_FILE_PREFIX "%d-%u", folder_length(path), path, (int)getpid(),
                             serial++))
            file = open(partial->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (file < 0 && errno == EEXIST);
    return file;
}

/* Only root may give a file away, and some file systems have neither owners nor modes. */
static void copy_owner_and_mode(int file, const struct stat *old) {
    bool keeps_group = fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    (void)fchmod(file, old->st_mode & (keeps_group ? ALLPERMS : ACCESSPERMS));
}

/* `old` is the file whose owner and mode to keep, or null. */
static int write_atomically(const char *path, const char *bytes, size_t count, const struct stat *old, bool is_users) {
    MotePath partial;
    int file = open_partial(path, is_users && !old ? DEFFILEMODE : PRIVATE_FILE, &partial);
    if (file < 0) return errno;
    if (old) copy_owner_and_mode(file, old);
    int failure = write_and_close(file, bytes, count, is_users);
    if (!failure) failure = outcome(rename(partial.text, path));
    if (failure) (void)unlink(partial.text);
    return failure;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static int follow_links(const char *path, MotePath *target) {
    if (!mote_path_format(target, "%s", path)) return ENAMETOOLONG;
    for (int links = 0; links < MOST_LINKS; links++) {
        MotePath link = *target, written;
        ssize_t length = readlink(link.text, written.text, sizeof written.text);
        if (length <= 0) return 0;
        int folder = written.text[0] == '/' ? 0 : folder_length(link.text);
        if (!mote_path_format(target, "%.*s%.*s", folder, link.text, (int)length, written.text)) return ENAMETOOLONG;
    }
    return ELOOP;
}

int mote_file_save(const char *path, const char *bytes, size_t count) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) return errno;
    if (exists && !S_ISREG(old.st_mode)) {
        int stream = open(path, O_WRONLY | O_CLOEXEC);
        return stream < 0 ? errno : write_and_close(stream, bytes, count, false);
    }
    MotePath target;
    int failure = follow_links(path, &target);
    return failure ? failure : write_atomically(target.text, bytes, count, exists ? &old : NULL, true);
}

/* An empty file claims the name first, since rename would replace whatever has it. */
int mote_file_create(const char *path, const char *bytes, size_t count) {
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (claim < 0) return errno;
    (void)close(claim);
    int failure = write_atomically(path, bytes, count, NULL, true);
    if (failure) (void)unlink(path);
    return failure;
}

int mote_file_put(const char *path, const char *bytes, size_t count) {
    return write_atomically(path, bytes, count, NULL, false);
}

void mote_file_touch(const char *path) { (void)utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW); }

FILE *mote_file_open(const char *path, const char *mode) { return fopen(path, mode); }

int mote_file_remove(const char *path) { return outcome(remove(path)); }

int mote_file_rename(const char *from, const char *to) { return outcome(rename(from, to)); }

int mote_folder_make(const char *path, bool is_private) {
    return outcome(mkdir(path, is_private ? S_IRWXU : ACCESSPERMS));
}

MoteFolder *mote_folder_open(const char *path) { return (MoteFolder *)opendir(path); }

const char *mote_folder_next(MoteFolder *folder) {
    const struct dirent *entry = readdir((DIR *)folder);
    return entry ? entry->d_name : NULL;
}

void mote_folder_close(MoteFolder *folder) { (void)closedir((DIR *)folder); }
