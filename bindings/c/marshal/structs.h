/* Carries mote.h's types to Lua and back. These run only within a protected call. */
#pragma once

#include "bindings/c/marshal/session.h"

typedef enum MemberType {
    AS_END,
    AS_BOOLEAN,
    AS_INT,
    AS_UINT32,
    AS_UINT64,
    AS_DOUBLE,
    AS_STRING,
    AS_VECTOR,
    AS_QUATERNION,
    AS_VALUES,
    AS_ID,      /* of what the field's name says, where "parent" is a node */
    AS_POINTER, /* of the game's own */
    AS_COLOR,
    AS_STRINGS, /* a pointer, and a count after it */

    /* Only to Lua. */
    AS_VECTOR_POINTER,
    AS_COLOR_POINTER,
    AS_MATRIX,
    AS_PRECISE_MATRIX,
    AS_RANGE_POINTER,
    AS_BINDINGS, /* a pointer, and a count after it */
} MemberType;

/* A record is a list of these that describes a struct. The last has the struct's name, and where `reserved` is. */
typedef struct StructMember {
    const char *name;
    MemberType type;
    size_t offset, size;
} StructMember;

#define MEMBER_NAMED(name, Struct, member, type) \
    { name, type, offsetof(Struct, member), sizeof((Struct *)0)->member }
#define MEMBER(Struct, member, type) MEMBER_NAMED(#member, Struct, member, type)
#define END_OF(Struct) MEMBER_NAMED(#Struct, Struct, reserved, AS_END)

/* Pushes a table of the fields that are not zero. `object` may be null. */
void push_struct(lua_State *L, const Session *session, const StructMember *fields, const void *object);

/* From the table on top of the stack, which then holds all that the record points to. */
void read_struct(lua_State *L, const Session *session, const StructMember *fields, void *object);

/* The same for a list of them. With no fields, they are ids. */
void *read_list(lua_State *L, const Session *session, const StructMember *fields, size_t *count);

/* Pushes what an id names, or nil for a null one. */
void push_object(lua_State *L, const Session *session, const char *kind, uint64_t bits);
uint64_t to_id(lua_State *L, const Session *session, int index);

/* Memory that lasts as long as the table at `holder`. */
void *hold_memory(lua_State *L, int holder, size_t count, size_t size);
