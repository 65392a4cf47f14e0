#include "bindings/c/marshal/results.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/status.h"

#define PREFIX "MOTE_ERROR_"
#define NAMED(result) [result] = #result

static const char *const NAMES[] = {
    NAMED(MOTE_SUCCESS),
    NAMED(MOTE_ERROR_NULL_HANDLE),
    NAMED(MOTE_ERROR_STALE_HANDLE),
    NAMED(MOTE_ERROR_WRONG_WORLD),
    NAMED(MOTE_ERROR_NULL_POINTER),
    NAMED(MOTE_ERROR_BAD_ARGUMENT),
    NAMED(MOTE_ERROR_UNKNOWN_FIELD),
    NAMED(MOTE_ERROR_NOT_FOUND),
    NAMED(MOTE_ERROR_LOAD_FAILED),
    NAMED(MOTE_ERROR_WRITE_FAILED),
    NAMED(MOTE_ERROR_BAD_SNAPSHOT),
    NAMED(MOTE_ERROR_BUSY),
    NAMED(MOTE_ERROR_NO_OPENGL),
    NAMED(MOTE_ERROR_OUT_OF_MEMORY),
    NAMED(MOTE_ERROR_OUT_OF_GPU_MEMORY),
    NAMED(MOTE_ERROR_GPU_RESET),
};
enum { RESULT_COUNT = sizeof NAMES / sizeof *NAMES };

/* A refusal is raised as a list of these. */
enum { REFUSAL_RESULT = 1, REFUSAL_MESSAGE };

static _Thread_local char last_error[2048];

const char *mote_version(void) { return MOTE_VERSION; }

const char *mote_result_name(MoteResult result) {
    return (unsigned)result < RESULT_COUNT ? NAMES[result] : "not a MoteResult";
}

const char *mote_last_error(void) { return last_error; }

MoteResult fail(MoteResult result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(last_error, sizeof last_error, format, arguments);
    va_end(arguments);
    return result;
}

void refuse(lua_State *L, MoteResult result, const char *format, ...) {
    luaL_checkstack(L, 4, NULL);
    lua_createtable(L, REFUSAL_MESSAGE, 0);
    lua_pushinteger(L, result);
    lua_rawseti(L, -2, REFUSAL_RESULT);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_rawseti(L, -2, REFUSAL_MESSAGE);
    lua_error(L);
    abort();
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return *ending && length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

/* On its way here an error is only a sentence, to which the Lua half may have added a place. */
static MoteResult result_of(const char *message, MoteResult otherwise) {
    if (ends_with(message, "not enough memory")) return MOTE_ERROR_OUT_OF_MEMORY;
    if (!ends_with(message, mote_failure())) return otherwise;
    switch (mote_failure_status()) {
    case MOTE_GPU_RESET:
        return MOTE_ERROR_GPU_RESET;
    case MOTE_NO_OPENGL:
        return MOTE_ERROR_NO_OPENGL;
    case MOTE_OUT_OF_MEMORY:
        return MOTE_ERROR_OUT_OF_MEMORY;
    case MOTE_OUT_OF_GPU_MEMORY:
        return MOTE_ERROR_OUT_OF_GPU_MEMORY;
    default:
        return otherwise;
    }
}

int refuse_from_lua(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    const char *message = luaL_checkstring(L, 2);
    for (int result = MOTE_SUCCESS + 1; result < RESULT_COUNT; result++) {
        if (strcmp(NAMES[result] + strlen(PREFIX), name) == 0)
            refuse(L, result_of(message, (MoteResult)result), "%s", message);
    }
    return luaL_argerror(L, 1, "not a result");
}

MoteResult fail_as_raised(lua_State *L) {
    MoteResult result = MOTE_SUCCESS;
    if (lua_istable(L, -1)) {
        lua_rawgeti(L, -1, REFUSAL_RESULT);
        result = (MoteResult)lua_tointeger(L, -1);
        lua_rawgeti(L, -2, REFUSAL_MESSAGE);
    }
    const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error was raised with no message";
    return fail(result ? result : result_of(message, MOTE_ERROR_BAD_ARGUMENT), "%s", message);
}
