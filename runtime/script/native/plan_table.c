#include "runtime/script/native/plan_table.h"

void plan_skip(PlanTable *table, const char *name) {
    if (table->known_count == MOTE_COUNT(table->known)) luaL_error(table->L, "a table of a plan has too many fields");
    table->known[table->known_count++] = name;
}

int plan_push(PlanTable *table, const char *name) {
    plan_skip(table, name);
    return lua_getfield(table->L, -1, name);
}

double plan_number(PlanTable *table, const char *name) {
    plan_skip(table, name);
    return number_field(table->L, -1, name);
}

int32_t plan_index(PlanTable *table, const char *name) { return (int32_t)plan_number(table, name); }

bool plan_boolean(PlanTable *table, const char *name) {
    plan_skip(table, name);
    return boolean_field(table->L, -1, name);
}

void plan_numbers(PlanTable *table, const char *name, double *numbers, int count) {
    plan_skip(table, name);
    numbers_field(table->L, -1, name, numbers, count);
}

const char *plan_string(PlanTable *table, const char *name, size_t *length) {
    plan_push(table, name);
    const char *text = luaL_checklstring(table->L, -1, length);
    lua_pop(table->L, 1);
    return text;
}

uint32_t plan_push_list(PlanTable *table, const char *name) {
    plan_push(table, name);
    luaL_checktype(table->L, -1, LUA_TTABLE);
    return (uint32_t)lua_rawlen(table->L, -1);
}

static bool is_known(const PlanTable *table, const char *name) {
    for (uint32_t i = 0; i < table->known_count; i++) {
        if (strcmp(table->known[i], name) == 0) return true;
    }
    return false;
}

void plan_finish(const PlanTable *table) {
    lua_State *L = table->L;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || !is_known(table, lua_tostring(L, -2)))
            luaL_error(L, "a plan has the field \"%s\", which definition.c does not read", luaL_tolstring(L, -2, NULL));
    }
}
