/* The GPU's structures as C types. cglm's vectors have the sizes that std430 gives GLSL's. */
#pragma once

#include <cglm/cglm.h>

typedef unsigned int uint;

typedef struct CoordinateFrame CoordinateFrame;
typedef struct Page Page;

#include "shaders/layout/particles.glsl"
/* This one builds on that. */
#include "shaders/layout/children.glsl"
#include "shaders/layout/outputs.glsl"

typedef struct Page MotePageHeader;
typedef struct RowHead MoteRowHead;
typedef struct CoordinateFrame MoteCoordinateFrame;
typedef struct BirthJob MoteBirthJob;
typedef struct StatelessRun MoteStatelessRun;
typedef struct PageJob MotePageJob;
typedef struct MergeJob MoteMergeJob;
typedef struct View MoteView;
typedef struct TriggerRecord MoteTriggerRecord;
typedef struct TriggerBuffer MoteTriggerBufferLayout;
typedef struct ChildJob MoteChildJob;
typedef struct GpuEvent MoteGpuEvent;
typedef struct EventListHead MoteEventListHead;

_Static_assert(sizeof(MoteStatelessRun) == STATELESS_RUN_VECTORS * sizeof(vec4), "shaders count them in vec4s");
_Static_assert(sizeof(MoteTriggerRecord) == TRIGGER_RECORD_VECTORS * sizeof(vec4), "shaders count them in vec4s");
_Static_assert(sizeof(MoteGpuEvent) == EVENT_VECTORS * sizeof(vec4), "shaders count them in vec4s");
_Static_assert(sizeof(MoteEventListHead) == sizeof(MoteGpuEvent), "the head takes the place of an event");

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
