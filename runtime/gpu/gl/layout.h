/* The GPU's structures as C types. cglm's vectors have the sizes that std430 gives GLSL's. */
#pragma once

#include <cglm/cglm.h>

typedef unsigned int uint;

typedef struct Frame Frame;
typedef struct Page Page;

#include "shaders/layout/particles.glsl"
/* This one builds on that. */
#include "shaders/layout/children.glsl"

typedef struct Page MotePageHeader;
typedef struct RowHead MoteRowHead;
typedef struct Frame MoteFrame;
typedef struct BirthJob MoteBirthJob;
typedef struct Run MoteRunRecord;
typedef struct Handover MoteHandover;
typedef struct MergeJob MoteMergeJob;
typedef struct View MoteView;
typedef struct Record MoteRecord;
typedef struct Outbox MoteOutboxLayout;
typedef struct Litter MoteLitter;
typedef struct Letter MoteLetter;
typedef struct MailHead MoteMailHead;

/* One page of particle storage: each slot is `position, birth time` and `velocity, id`. */
typedef struct MotePageSlots {
    struct {
        vec3 position;
        float birth;
    } place[PAGE_SLOTS];
    struct {
        vec3 velocity;
        uint id;
    } motion[PAGE_SLOTS];
} MotePageSlots;
