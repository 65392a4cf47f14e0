/* A mod's own Lua state, the guest, and the calls between it and the host's. sandbox/bridge.lua is the host's half,
 * and mote/mods/guest/ runs inside. */
#pragma once

#include "runtime/base/bytes.h"
#include "runtime/os/paths.h"
#include "runtime/script/native/binding.h"
#include "runtime/script/guard/watchdog.h"

/* Each state has an endpoint, which is a list of these tables and functions. A reference is a value that crosses as
 * a number, for which the other state makes a proxy. */
enum {
    ENDPOINT_EXPORTS = 1,     /* its references by number, and their numbers */
    ENDPOINT_IMPORTS,         /* its proxies by number, weak */
    ENDPOINT_ORIGINS,         /* the numbers of those, weak */
    ENDPOINT_CLASSES,         /* the metatables that both states have, by name, and their names */
    ENDPOINT_SHARED_BUILTINS, /* the guest's has names for its library; the host's has its own library by those names */
    ENDPOINT_MAKE,            /* makes a proxy, for the name of a class or for "function" */
    ENDPOINT_SERVE,           /* the host's: it is called with what the guest calls, and the arguments */
};

/* The user values of a sandbox in the host. */
enum { ENDPOINT_VALUE = 1, OWNER_VALUE, USER_VALUES = OWNER_VALUE };

enum { LONGEST_STRING = 1 << 20 };

typedef struct Budget {
    size_t memory, used, heaviest; /* bytes */
    bool needs_collection;
    double pause_after; /* the seconds after which the thread that may pause does so */
    int time_grace;     /* checks that it has been let through since its time ran out */
} Budget;

/* The mod's own frames at an error, innermost first. Each is a file, a line, the line at which its function starts and
 * that function's name, as four strings that end in a zero. */
typedef struct Traceback {
    char text[8192];
    size_t bytes;
    bool is_cut; /* there were more */
} Traceback;

typedef struct Sandbox {
    lua_State *state;   /* null once it is closed */
    lua_State *running; /* its innermost thread */
    lua_State *host;    /* the thread that made the innermost call */
    lua_State *pausing; /* the thread that may pause, while it runs */
    int depth, closes;  /* calls in progress: from the host, and of `coroutine.close` */
    bool is_closing;
    Budget budget;
    Watchdog watchdog;
    lua_Integer references;
    MoteBytes payload; /* the values that are crossing */
    char message[2048], file[sizeof(MotePath)];
    int line;
    bool is_blamed; /* the place is that of a coroutine, whose error is about to be raised again */
    Traceback traceback;
} Sandbox;

static inline Sandbox *sandbox_of(lua_State *guest) { return *(Sandbox **)lua_getextraspace(guest); }

/* Keeps the innermost line of the mod's own code on a thread, if it has one, as the place of the next error. It keeps
 * the traceback too. */
void note_place(Sandbox *box, lua_State *thread);

/* budget.c */
void *budget_allocate(void *sandbox, void *block, size_t old_bytes, size_t bytes);
void budget_hook(lua_State *guest, lua_Debug *frame);
void budget_watch(Sandbox *box, lua_State *thread); /* as it becomes the running one */

/* These raise in the guest: the first if it has exceeded its budget, and the second always. After either, the guest
 * runs no more. */
void budget_check(lua_State *guest);
int budget_abort(lua_State *guest, const char *abort_reason);

extern const char RAN_TOO_LONG[], STRING_TOO_LONG[];

/* library.c. Opens the libraries that a mod has, with their long calls made to answer to its budget. */
void open_guest_libraries(lua_State *guest);

/* guest.c. These run in the guest, protected. The first starts it; the others take a payload and leave one. */
int guest_start(lua_State *guest);
int guest_call(lua_State *guest);
int guest_copy_function(lua_State *guest);

/* Pushes the guest's endpoint. It cannot raise. */
void push_guest_endpoint(lua_State *guest);

/* Keeps the error on top of a stack as the sandbox's message. It runs none of that state's code. */
void note_message(Sandbox *box, lua_State *L);
