/* Draws the triangles of the editor's interface, in a window or in a target. imgui.cpp includes this. */
#pragma once

#include <lua.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Painter Painter;

/* A texture's GL name, or PAINTER_VIEW for the target that was last given to `view`. */
enum { PAINTER_VIEW = 0xffffff };
typedef uint32_t PainterTexture;

typedef struct PainterPiece {
    PainterTexture texture;
    int left, top, right, bottom; /* that it is clipped to */
    uint32_t first_vertex, first_index, indices;
} PainterPiece;

/* Pushes one, which has the methods `picture`, `view` and `close`. It raises if it cannot be made. */
Painter *painter_push(lua_State *L);

/* RGBA bytes, from the top left. */
PainterTexture painter_set_font(Painter *painter, const uint8_t *pixels, int width, int height);

/* The argument is an "rgba8" target, or nil for the window. */
void painter_begin(Painter *painter, lua_State *L, int target, int width, int height);

/* The layouts are those of shaders/window/interface.vert. Gives 0 if there is no room for them. */
int painter_send(Painter *painter, const void *vertices, size_t vertex_bytes, const void *indices, size_t index_bytes);
void painter_draw(const Painter *painter, PainterPiece piece);
void painter_end(void);

/* Gives the functions of bindings/editor/ui/imgui.lua, and a painter. It takes the path of a font, or nil. */
int interface_open(lua_State *L);
