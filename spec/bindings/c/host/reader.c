#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>

#include "cases.h"

static const char *place_of(const char *folder, const char *path) {
    static char place[1024];
    EXPECT(!strstr(path, "/../") && !strstr(path, "/./") && !strchr(path, '\\'));
    EXPECT(snprintf(place, sizeof place, "%s/%s", folder, path) < (int)sizeof place);
    return place;
}

static bool stat_file(void *folder, const char *path, MoteFileInfo *info) {
    struct stat file;
    if (stat(place_of(folder, path), &file) != 0) return false;
    info->size = (uint64_t)file.st_size;
    info->version = (uint64_t)file.st_mtim.tv_sec * 1000000000 + (uint64_t)file.st_mtim.tv_nsec;
    info->is_folder = S_ISDIR(file.st_mode);
    return true;
}

static bool read_file(void *folder, const char *path, void *bytes, size_t size) {
    FILE *file = fopen(place_of(folder, path), "rb");
    if (!file) return false;
    size_t count = fread(bytes, 1, size, file);
    return fclose(file) == 0 && count == size;
}

static bool list_folder(void *folder, const char *path, MoteAddName *add, void *names) {
    DIR *listing = opendir(place_of(folder, path));
    if (!listing) return false;
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) add(names, entry->d_name);
    return closedir(listing) == 0;
}

MoteFileReader reader_under(const char *folder) {
    return (MoteFileReader){.stat = stat_file, .read = read_file, .list = list_folder, .user = (void *)folder};
}
