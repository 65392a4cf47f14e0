/* Each function of mote.h is one protected call of a method in mote/calls.lua, or else of the Lua object's own. */
#pragma once

#include "bindings/c/marshal/structs.h"

typedef struct Call Call;

/* An argument, or the place for a result. The macros below make them. */
typedef struct Part {
    void (*carry)(lua_State *L, const Call *call, const struct Part *part);
    const char *what; /* for the error, if `in` or `out` is null. With none, they may be */
    const void *in;
    void *out;
    size_t size; /* of `in` or `out`, where `carry` needs it; an `out` is zeroed first */
    const StructMember *fields;
    size_t *count;
    bool is_result, is_many;
} Part;

struct Call {
    const char *function, *kind, *method;
    uint64_t bits;
    const Part *parts; /* the arguments, and at most one result */
    size_t count;
    Session *session;
};

MoteResult make_call(Call call);

#define CALL_WITH(kind_, id, method_, parts_, count_) \
    make_call((Call){__func__, #kind_, method_, (id).bits, parts_, count_, NULL})
#define CALL0(kind, id, method) CALL_WITH(kind, id, method, NULL, 0)
#define CALL(kind, id, method, ...) \
    CALL_WITH(kind, id, method, ((const Part[]){__VA_ARGS__}), sizeof((const Part[]){__VA_ARGS__}) / sizeof(Part))

typedef void Carry(lua_State *L, const Call *call, const Part *part);
Carry pass_boolean, pass_number, pass_list, pass_string, pass_pointer, pass_bytes;
Carry pass_node, pass_value, pass_values, pass_struct;
Carry take_id, take_boolean, take_pointer, take_size, take_vector, take_quaternion;
Carry take_value, take_bytes, take_struct, take_list;

/* The result on top of the stack then lasts until the next from the same function. */
void keep_result(lua_State *L, const Call *call);

/* clang-format off */
#define BOOLEAN(value) {.carry = pass_boolean, .in = &(value)}
#define NUMBER(value) {.carry = pass_number, .in = &(value)}
#define LIST(value) {.carry = pass_list, .in = &(value), .size = sizeof(value)} /* a struct of up to four doubles */
#define STRING(value) {.carry = pass_string, .what = #value, .in = (value)}
#define POINTER(value) {.carry = pass_pointer, .in = (value)}
#define BYTES(value, size_) {.carry = pass_bytes, .what = #value, .in = (value), .size = (size_)}
#define NODE(id) {.carry = pass_node, .in = &(id).bits}
#define VALUE(value) {.carry = pass_value, .in = &(value)}
#define VALUES(values) {.carry = pass_values, .in = &(values)}
#define STRUCT(fields_, object) {.carry = pass_struct, .in = (object), .fields = (fields_)}

#define RESULT(carry_, place) .is_result = true, .carry = (carry_), .out = (place), .size = sizeof *(place)
#define TO_OPTIONAL(carry, place) {RESULT(carry, place)}
#define TO(carry, place) {RESULT(carry, place), .what = #place}
#define TO_STRUCT(fields_, place) {RESULT(take_struct, place), .what = #place, .fields = (fields_)}
#define TO_MANY(carry, fields_, place, count_) \
    {RESULT(carry, place), .what = #place " or " #count_, .fields = (fields_), .count = (count_), .is_many = true}
/* clang-format on */
