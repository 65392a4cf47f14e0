#include <stdio.h>
#include <stdlib.h>

#include "cases.h"

char logged[4096];

void expect(bool truth, const char *file, int line, const char *text) {
    if (truth) return;
    (void)fprintf(stderr, "%s:%d: %s\nlast error: %s\nlog: %s\n", file, line, text, mote_last_error(), logged);
    _Exit(1);
}

void expect_result(MoteResult expected, MoteResult result, const char *file, int line, const char *text) {
    if (result != expected)
        (void)fprintf(stderr, "%s, and not %s\n", mote_result_name(result), mote_result_name(expected));
    expect(result == expected, file, line, text);
}

static void log_line(void *user, MoteLogLevel level, const char *text) {
    size_t length = strlen(user);
    (void)snprintf((char *)user + length, sizeof logged - length, "%d %s\n", (int)level, text);
}

MoteWorldId logging_world(MoteWorldDesc desc) {
    MoteWorldId world;
    desc.log = log_line;
    desc.log_user = logged;
    OK(mote_make_world(&desc, &world));
    return world;
}

MoteInstanceId spawn(MoteWorldId world, const char *effect, MoteSpawnDesc desc) {
    MoteInstanceId instance;
    OK(mote_spawn(world, effect, &desc, &instance));
    return instance;
}

size_t count_particles(MoteInstanceId instance) {
    MoteEmitterId emitter;
    size_t count;
    OK(mote_get_emitter(instance, 0, &emitter));
    OK(mote_count_particles(emitter, &count));
    return count;
}

void run_frames(MoteWorldId world, int frames) {
    while (frames-- > 0) OK(mote_update(world, 1.0 / 60));
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

int main(int argc, char **argv) {
    const Case *const groups[] = {playing_cases, misuse_cases, event_cases,  drawing_cases, host_cases,
                                  mod_cases,     mesh_cases,   ending_cases, shipping_cases};
    for (size_t group = 0; group < sizeof groups / sizeof *groups; group++) {
        for (const Case *each = groups[group]; each->name; each++) {
            if (argc == 1) puts(each->name);
            if (argc == 1 || strcmp(each->name, argv[1]) != 0) continue;
            each->run();
            return 0;
        }
    }
    return argc > 1;
}
