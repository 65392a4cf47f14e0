#include "runtime/gpu/programs/compiler_process.h"

#include "runtime/gpu/programs/build.h"
#include "runtime/os/child_process.h"
#include "runtime/os/gl_context.h"
#include "runtime/os/paths.h"

/* The key follows a request. The answer is a count of bytes, which is 0 for a failure, and then the binary. */
typedef struct Request {
    uint32_t version;
    uint32_t key_bytes, text_bytes, stage_count;
    uint32_t kinds[MOTE_MAX_STAGES], starts[MOTE_MAX_STAGES];
} Request;

enum { VERSION = 1 };

static MotePath compiler_path;
static _Thread_local MoteChildProcess compiler;

/* This runs as the binary is loaded, before the host can change its working folder. */
MOTE_AT_LOAD(find_compiler) {
    MotePath folder;
    if (mote_binary_folder(&folder)) mote_path_format(&compiler_path, "%s/mote-compiler", folder.text);
}

void mote_compiler_use(const char *path) { mote_path_format(&compiler_path, "%s", path); }

static void end_compiler(void) { mote_child_process_end(&compiler); }

static bool receive_bytes(int socket, MoteBytes *bytes, uint32_t count) {
    if (MOTE_RESERVE(*bytes, count) != MOTE_OK || !mote_socket_receive(socket, bytes->items, count)) return false;
    bytes->count = count;
    return true;
}

bool mote_compiler_run(const MoteShaderSource *source, const MoteBytes *key, MoteBytes *binary) {
    if (!compiler.id && !mote_child_process_start(&compiler, compiler_path.text, MOTE_COMPILER_ARGUMENT)) return false;
    mote_worker_on_end(end_compiler);
    Request request = {VERSION, key->count, source->text.count, source->stage_count};
    for (uint32_t i = 0; i < source->stage_count; i++) {
        request.kinds[i] = source->stages[i].kind;
        request.starts[i] = source->stages[i].start;
    }
    uint32_t count = 0;
    bool has_answered = mote_socket_send(compiler.socket, &request, sizeof request) &&
                        mote_socket_send(compiler.socket, key->items, key->count) &&
                        mote_socket_receive(compiler.socket, &count, sizeof count) &&
                        receive_bytes(compiler.socket, binary, count);
    if (!has_answered) end_compiler();
    return binary->count > 0;
}

/* A binary is good only for the driver that made it. */
static bool is_same_driver(void *key) {
    const MoteBytes *wanted = key;
    MoteBytes own = {0};
    bool is_same = mote_context_load_own() && mote_driver_identity(&own) && own.count <= wanted->count &&
                   memcmp(own.items, wanted->items, own.count) == 0;
    MOTE_FREE(own);
    return is_same;
}

static void compile(const Request *request, MoteBytes *key, MoteBytes *binary) {
    if (!mote_os_enter_chosen_gpu(is_same_driver, key)) return;
    MoteBuild build = {.program = glCreateProgram(), .source.stage_count = request->stage_count};
    build.source.text.items = key->items + key->count - request->text_bytes;
    for (uint32_t i = 0; i < request->stage_count; i++)
        build.source.stages[i] = (MoteStage){.kind = request->kinds[i], .start = request->starts[i]};
    mote_build_compile(&build);
    mote_program_binary_take(build.program, binary);
    build.source.text.items = NULL;
    mote_build_free(&build);
}

int mote_compiler_serve(void) {
    mote_child_process_begin();
    Request request;
    MoteBytes key = {0};
    MoteBytes binary = {0};
    while (mote_socket_receive(MOTE_SOCKET_TO_PARENT, &request, sizeof request) && request.version == VERSION &&
           receive_bytes(MOTE_SOCKET_TO_PARENT, &key, request.key_bytes)) {
        binary.count = 0;
        compile(&request, &key, &binary);
        if (!mote_socket_send(MOTE_SOCKET_TO_PARENT, &binary.count, sizeof binary.count) ||
            !mote_socket_send(MOTE_SOCKET_TO_PARENT, binary.items, binary.count))
            break;
    }
    MOTE_FREE(key);
    MOTE_FREE(binary);
    return EXIT_SUCCESS;
}
