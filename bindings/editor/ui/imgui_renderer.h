/* Draws the triangles of the editor's interface, in a window or in a target. imgui.cpp includes this. */
#pragma once

#include <lua.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ImguiRenderer ImguiRenderer;

/* A texture's GL name, or IMGUI_RENDERER_VIEW for the target that was last given to `view`. */
enum { IMGUI_RENDERER_VIEW = 0xffffff };
typedef uint32_t ImguiRendererTexture;

typedef struct ImguiRendererPiece {
    ImguiRendererTexture texture;
    int left, top, right, bottom; /* that it is clipped to */
    uint32_t first_vertex, first_index, indices;
} ImguiRendererPiece;

/* Pushes one, which has the methods `picture`, `view` and `close`. It raises if it cannot be made. */
ImguiRenderer *imgui_renderer_push(lua_State *L);

/* RGBA bytes, from the top left. */
ImguiRendererTexture imgui_renderer_set_font(ImguiRenderer *imgui_renderer, const uint8_t *pixels, int width,
                                             int height);

/* The argument is an "rgba8" target, or nil for the window. */
void imgui_renderer_begin(ImguiRenderer *imgui_renderer, lua_State *L, int target, int width, int height);

/* The layouts are those of bindings/viewer/vertices.h. */
void imgui_renderer_send(const ImguiRenderer *imgui_renderer, const void *vertices, size_t vertex_bytes,
                         const void *indices, size_t index_bytes);
void imgui_renderer_draw(const ImguiRenderer *imgui_renderer, ImguiRendererPiece piece);
void imgui_renderer_end(void);

/* Gives the functions of bindings/editor/ui/imgui.lua, and an ImGui renderer. It takes the bytes of a font, or nil. */
int interface_open(lua_State *L);
