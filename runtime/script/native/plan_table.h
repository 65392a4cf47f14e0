/* Reads one table of a plan, which runtime/effect/plan.lua makes. It notes which fields are asked for, so that a field
 * that the C does not know is an error, and is never silently ignored. The table must be on top of the stack. */
#pragma once

#include "runtime/script/native/binding.h"

typedef struct PlanTable {
    lua_State *L;
    const char *known[128];
    uint32_t known_count;
} PlanTable;

/* Pushes a field, and returns its Lua type. */
int plan_push(PlanTable *table, const char *name);

/* For a field that only Lua reads, or that is read later. */
void plan_skip(PlanTable *table, const char *name);

/* A field that is absent is 0 or false. */
double plan_number(PlanTable *table, const char *name);
int32_t plan_index(PlanTable *table, const char *name);
bool plan_boolean(PlanTable *table, const char *name);
void plan_numbers(PlanTable *table, const char *name, double *numbers, int count);

/* The plan holds the string. `length` may be null. */
const char *plan_string(PlanTable *table, const char *name, size_t *length);

/* Pushes a list, and returns its length. */
uint32_t plan_push_list(PlanTable *table, const char *name);

/* Fills an array from a list, by calling `read(L, item)` with each of its entries on top of the stack. */
#define PLAN_READ_LIST(table, name, array, read) \
    do { \
        uint32_t length = plan_push_list(table, name); \
        raise_on_error((table)->L, MOTE_RESERVE(array, length)); \
        for (; (array).count < length; lua_pop((table)->L, 1)) { \
            lua_geti((table)->L, -1, (array).count + 1); \
            read((table)->L, &(array).items[(array).count++]); \
        } \
        lua_pop((table)->L, 1); \
    } while (0)

/* Raises if the table has a field that was not asked for. */
void plan_finish(const PlanTable *table);
