/* out_of_memory_host SCENARIO FIRST [SEED RUNS]: plays a scenario again and again, each time with one allocation
 * refused. That is each of mote's own in turn, or else RUNS of Lua's, drawn by SEED. It starts at run FIRST, from 0,
 * and announces each on stdout, so that a crash can be placed. With MOTE_VERBOSE set, it prints the errors too. */
#include <glad/gl.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

#include "allocators.h"
#include "runtime/gpu/gl/context.h"
#include "scenario.h"

/* More names than all the runs take, should a driver never give one twice. */
enum { GL_NAMES = 1 << 17 };

/* One of Lua's runs in this many has a new state, into which mote has yet to load its own Lua. */
enum { RUNS_PER_NEW_STATE = 10 };

static const char *scenario;

static void require(bool truth, const char *diagnostic) {
    if (truth) return;
    (void)fprintf(stderr, "%s (blocks: %ld of C, %ld of Lua)\n", diagnostic, c_counters.blocks, lua_ledger.blocks);
    _Exit(1);
}

static long whole_number(const char *text) {
    char *end;
    long number = strtol(text, &end, 10);
    require(end != text && !*end, "an argument is not a whole number");
    return number;
}

static lua_State *new_state(void) {
    lua_State *L = new_counted_state();
    luaL_openlibs(L);
    return L;
}

static Outcome play(lua_State *L, Counters *failing, long refuse_at) {
    *failing = (Counters){.blocks = failing->blocks, .refuse_at = refuse_at};
    Outcome outcome = play_scenario(scenario, L);
    failing->refuse_at = 0;
    require(lua_gettop(L) == 0, "the host's stack was changed");
    return outcome;
}

/* Gives the number of requests. */
static long play_unharmed(lua_State *L, Counters *failing) {
    Outcome outcome = play(L, failing, 0);
    require(outcome.failures == 0 && outcome.logged == 0, "the scenario fails with all the memory that it wants");
    printf("unharmed: %d events, %d messages, %d reloads, %d lit pixels, %ld requests\n", outcome.events,
           outcome.messages, outcome.reloads, outcome.lit_pixels, failing->requests);
    return failing->requests;
}

static void require_nothing_lost(lua_State *L, bool closing) {
    if (closing) lua_close(L);
    for (int i = 0; i < 2 && !closing; i++) lua_gc(L, LUA_GCCOLLECT);
    mote_context_collect();
    require(c_counters.blocks == 0 && (!closing || lua_ledger.blocks == 0), "memory was lost");
}

/* A driver may hold on to the last that it ran. */
static bool is_kept_program(GLuint name) {
    GLint deleted = GL_TRUE;
    if (glIsProgram(name)) glGetProgramiv(name, GL_DELETE_STATUS, &deleted);
    return !deleted;
}

static bool has_gl_objects(void) {
    require(glGetString(GL_VERSION), "no context is current");
    for (GLuint name = 1; name < GL_NAMES; name++) {
        if (glIsBuffer(name) || glIsTexture(name) || glIsFramebuffer(name) || glIsRenderbuffer(name) ||
            is_kept_program(name) || glIsSampler(name) || glIsShader(name) || glIsVertexArray(name) || glIsQuery(name))
            return true;
    }
    return false;
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 5, "usage: out_of_memory_host SCENARIO FIRST [SEED RUNS]");
    scenario = argv[1];
    bool of_lua = argc == 5;
    Counters *failing = of_lua ? &lua_ledger : &c_counters;
    srand48(of_lua ? whole_number(argv[3]) : 0);

    /* The first also fills the cache of programs. */
    lua_State *L = new_state();
    long first_requests = play_unharmed(L, failing), requests = play_unharmed(L, failing), refused = 0, noticed = 0;
    for (long run = 0; run < (of_lua ? whole_number(argv[4]) : requests); run++) {
        bool is_new = of_lua && run % RUNS_PER_NEW_STATE == 0;
        long refuse_at = 1 + (of_lua ? lrand48() % (is_new ? first_requests : requests) : run);
        if (run < whole_number(argv[2])) continue;
        printf("run %ld refuses %ld\n", run, refuse_at);
        (void)fflush(stdout);
        if (is_new) {
            play_unharmed(L, failing);
            require_nothing_lost(L, true);
            L = new_state();
        }
        Outcome outcome = play(L, failing, refuse_at);
        require(!outcome.is_misnamed, "the error did not say that memory ran out");
        refused += failing->refused > 0;
        noticed += outcome.failures + outcome.logged > 0;
        require_nothing_lost(L, false);
    }
    play_unharmed(L, failing);
    require_nothing_lost(L, true);
    require(!has_gl_objects(), "an OpenGL object was lost");
    printf("%ld refused, %ld noticed\n", refused, noticed);
    return 0;
}
