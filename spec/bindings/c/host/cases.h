/* A game's side of mote.h. `api_host NAME` runs one case, in a folder that spec/bindings/c/api_spec.lua has filled. */
#pragma once

#include <math.h>
#include <mote.h>
#include <string.h>

typedef struct Case {
    const char *name;
    void (*run)(void);
} Case;

#define CASE(name) \
    { #name, name }

/* Each ends with a null name. */
extern const Case playing_cases[], misuse_cases[], event_cases[], drawing_cases[], host_cases[], mod_cases[],
    mesh_cases[], ending_cases[], shipping_cases[];

void expect(bool truth, const char *file, int line, const char *text);
void expect_result(MoteResult expected, MoteResult result, const char *file, int line, const char *text);

#define EXPECT(truth) expect(truth, __FILE__, __LINE__, #truth)
#define NEAR(expected, value) EXPECT(fabs((expected) - (value)) < 1e-3)
#define GIVES(expected, call) expect_result(expected, call, __FILE__, __LINE__, #call)
#define OK(call) GIVES(MOTE_SUCCESS, call)
#define SAID(words) EXPECT(strstr(mote_last_error(), words))

/* A world whose log goes to `logged`, a line at a time, each after its level's number. */
MoteWorldId logging_world(MoteWorldDesc desc);
extern char logged[];

MoteInstanceId spawn(MoteWorldId world, const char *effect, MoteSpawnDesc desc);
size_t count_particles(MoteInstanceId instance); /* of its first emitter */
void run_frames(MoteWorldId world, int frames);  /* of 1/60 s */
void write_file(const char *path, const char *text);

/* Reads "name" from "folder/name" on the disk. */
MoteFileReader reader_under(const char *folder);
