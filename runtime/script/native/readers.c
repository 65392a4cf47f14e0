/* Makes fields and meshes from the bytes of files, at once or on a worker thread. */
#include "runtime/assets/readers.h"

#include <stdio.h>
#include <string.h>

#include "runtime/assets/packed_mesh.h"
#include "runtime/os/workers.h"
#include "runtime/script/native/resource.h"

#define READING_TYPE "mote.core.reading"

typedef MoteStatus (*Reader)(MoteFile *, MoteResource *);

typedef struct Reading {
    MoteTask task;
    bool is_on_worker;
    Reader reader;
    MoteFile file;
    MoteResource resource;
    MoteStatus status;
    char failure[512];
    char bytes[];
} Reading;

/* The arguments are a form and a file's bytes. */
static MoteStatus check_file(lua_State *L, Reader *reader, MoteFile *file) {
    static const char *const forms[] = {"vectors",   "heights",        "pixels",           "surface",
                                        "distances", "packed surface", "packed distances", NULL};
    static const Reader readers[] = {mote_read_vectors,   mote_read_heights, mote_read_pixels,
                                     mote_read_surface,   mote_bake_sdf,     mote_read_packed_surface,
                                     mote_bake_packed_sdf};
    *reader = readers[luaL_checkoption(L, 1, NULL, forms)];
    bool is_text = *reader == mote_read_vectors || *reader == mote_read_surface || *reader == mote_bake_sdf;
    MoteStatus status = is_text ? decode_argument(L, 2, &(MoteTextEncoding){0}) : MOTE_OK;
    file->bytes = luaL_checklstring(L, 2, &file->count);
    return status;
}

/* Gives the resource on top of the stack, or nil, why not, and the line. */
static int give_result(lua_State *L, MoteStatus status, const MoteFile *file) {
    if (finish_resource(L, status) == 1) return 1;
    lua_pushinteger(L, file->line);
    return 3;
}

static int read_resource(lua_State *L) {
    Reader reader = NULL;
    MoteFile file = {0};
    MoteStatus status = check_file(L, &reader, &file);
    MoteResource *resource = push_resource(L);
    return give_result(L, status == MOTE_OK ? reader(&file, resource) : status, &file);
}

static void note_status(Reading *reading, MoteStatus status) {
    reading->status = status;
    if (status != MOTE_OK) (void)snprintf(reading->failure, sizeof reading->failure, "%s", mote_failure());
}

static void run(MoteTask *task) {
    Reading *reading = (Reading *)task;
    note_status(reading, reading->reader(&reading->file, &reading->resource));
}

static void destroy(MoteTask *task) {
    mote_resource_free(&((Reading *)task)->resource);
    free(task);
}

static int start_reading(lua_State *L) {
    Reading wanted = {.task = {run, destroy}};
    note_status(&wanted, check_file(L, &wanted.reader, &wanted.file));
    Reading **held = lua_newuserdatauv(L, sizeof(Reading *), 0);
    *held = NULL;
    luaL_setmetatable(L, READING_TYPE);
    Reading *reading = *held = malloc(sizeof *reading + wanted.file.count + 1);
    if (!reading) return raise_on_error(L, MOTE_FAIL_MEMORY());
    *reading = wanted;
    reading->file.bytes = memcpy(reading->bytes, wanted.file.bytes, wanted.file.count + 1);
    if (wanted.status != MOTE_OK) return 1;
    reading->is_on_worker = mote_task_start(&reading->task);
    if (!reading->is_on_worker) run(&reading->task);
    return 1;
}

static Reading *check_reading(lua_State *L) { return *(Reading **)luaL_checkudata(L, 1, READING_TYPE); }

static int reading_is_done(lua_State *L) {
    Reading *reading = check_reading(L);
    lua_pushboolean(L, !reading->is_on_worker || mote_task_is_done(&reading->task));
    return 1;
}

static int reading_finish(lua_State *L) {
    Reading *reading = check_reading(L);
    if (reading->is_on_worker) mote_task_wait(&reading->task);
    *push_resource(L) = reading->resource;
    reading->resource = (MoteResource){0};
    if (reading->status != MOTE_OK) mote_describe_failure(reading->status, "%s", reading->failure);
    return give_result(L, reading->status, &reading->file);
}

static int reading_finalize(lua_State *L) {
    mote_task_abandon((MoteTask *)check_reading(L));
    return 0;
}

void open_readers(lua_State *L) {
    static const luaL_Reg methods[] = {{"is_done", reading_is_done}, {"finish", reading_finish}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"read_resource", read_resource}, {"start_reading", start_reading}, {NULL, NULL}};
    define_type(L, READING_TYPE, methods, reading_finalize);
    luaL_setfuncs(L, functions, 0);
}
