/* Dear ImGui for Lua, call for call. imgui.lua beside this file says what each takes and gives.
 * A Lua error jumps over these frames, so none of them holds anything with a destructor. */
#include <SDL.h>
#include <imgui.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <lua.hpp>

extern "C" {
#include "bindings/editor/ui/imgui_renderer.h"
}

static_assert(sizeof(ImDrawVert) == 20 && sizeof(ImDrawIdx) == 2, "shaders/window/interface.vert reads these");

namespace {

ImguiRenderer *imgui_renderer;

const char *text(lua_State *L, int i) { return luaL_checkstring(L, i); }
float real(lua_State *L, int i) { return (float)luaL_optnumber(L, i, 0); }
int whole(lua_State *L, int i) { return (int)luaL_checkinteger(L, i); }
bool flag(lua_State *L, int i) { return lua_toboolean(L, i) != 0; }
ImVec2 point(lua_State *L, int i) { return {real(L, i), real(L, i + 1)}; }
ImU32 color(lua_State *L, int i) { return SDL_Swap32((ImU32)luaL_checkinteger(L, i)); }
ImDrawList *painted_field() { return ImGui::GetWindowDrawList(); }
/* ImGui's handle for a texture is a pointer that it never follows. */
ImTextureID texture(lua_Integer number) { return (ImTextureID)(intptr_t)number; } // NOLINT(performance-no-int-to-ptr)

int push(lua_State *L, bool value) { return lua_pushboolean(L, value), 1; }
int push(lua_State *L, double value) { return lua_pushnumber(L, value), 1; }
int push(lua_State *L, const char *value) { return lua_pushstring(L, value), 1; }
int push(lua_State *L, ImVec2 value) { return push(L, value.x), push(L, value.y), 2; }
template <typename First, typename... Rest> int give(lua_State *L, First first, Rest... rest) {
    int count = push(L, first);
    ((count += push(L, rest)), ...);
    return count;
}

ImGuiCol color_named(const char *name) {
    ImGuiCol index = 0;
    while (index + 1 < ImGuiCol_COUNT && strcmp(ImGui::GetStyleColorName(index), name) != 0) index++;
    return index;
}

int set_key(lua_State *L) {
    static const struct {
        const char *name;
        decltype(ImGuiKey_Tab) key;
    } keys[] = {
        {"tab", ImGuiKey_Tab},
        {"left", ImGuiKey_LeftArrow},
        {"right", ImGuiKey_RightArrow},
        {"home", ImGuiKey_Home},
        {"end", ImGuiKey_End},
        {"backspace", ImGuiKey_Backspace},
        {"delete", ImGuiKey_Delete},
        {"return", ImGuiKey_Enter},
        {"escape", ImGuiKey_Escape},
        {"a", ImGuiKey_A},
        {"c", ImGuiKey_C},
        {"v", ImGuiKey_V},
        {"x", ImGuiKey_X},
        {"z", ImGuiKey_Z},
    };
    ImGuiIO &io = ImGui::GetIO();
    for (const auto &each : keys) {
        if (strcmp(each.name, text(L, 1)) != 0) continue;
#if IMGUI_VERSION_NUM < 18700
        io.KeyMap[each.key] = each.key;
        io.KeysDown[each.key] = flag(L, 2);
#else
        io.AddKeyEvent(each.key, flag(L, 2));
#endif
    }
#if IMGUI_VERSION_NUM < 18700
    io.KeyCtrl = flag(L, 3);
    io.KeyShift = flag(L, 4);
#else
    io.AddKeyEvent(ImGuiMod_Ctrl, flag(L, 3));
    io.AddKeyEvent(ImGuiMod_Shift, flag(L, 4));
#endif
    return 0;
}

int set_mouse(lua_State *L) {
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = point(L, 1);
    io.MouseWheel = real(L, 3);
    for (int button = 0; button < 3; button++) io.MouseDown[button] = flag(L, 4 + button);
    return 0;
}

int set_metrics(lua_State *L) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = point(L, 1);
    style.FramePadding = point(L, 3);
    style.ItemSpacing = style.ItemInnerSpacing = point(L, 5);
    style.FrameRounding = style.PopupRounding = style.GrabRounding = real(L, 7);
    style.ScrollbarSize = style.IndentSpacing = real(L, 8);
    style.WindowBorderSize = 0;
    return 0;
}

/* ImGui needs the text only until it asks again. */
const char *read_clipboard(void * /*user*/) {
    static char *last;
    SDL_free(last);
    last = SDL_GetClipboardText();
    return last;
}

int begin_frame(lua_State *L) {
    ImGui::GetIO().DisplaySize = point(L, 1);
    ImGui::GetIO().DeltaTime = real(L, 3);
    ImGui::NewFrame();
    return 0;
}

int paint(lua_State *L) {
    const ImDrawData *data = ImGui::GetDrawData();
    imgui_renderer_begin(imgui_renderer, L, 1, (int)data->DisplaySize.x, (int)data->DisplaySize.y);
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        imgui_renderer_send(imgui_renderer, list->VtxBuffer.Data, list->VtxBuffer.size_in_bytes(), list->IdxBuffer.Data,
                            list->IdxBuffer.size_in_bytes());
        for (const ImDrawCmd &each : list->CmdBuffer) {
            ImVec4 clip = each.ClipRect;
            imgui_renderer_draw(imgui_renderer,
                                {(ImguiRendererTexture)(intptr_t)each.GetTexID(), (int)clip.x, (int)clip.y, (int)clip.z,
                                 (int)clip.w, each.VtxOffset, each.IdxOffset, each.ElemCount});
        }
    }
    imgui_renderer_end();
    return 0;
}

int begin_panel(lua_State *L) {
    ImGui::SetNextWindowPos(point(L, 2));
    ImGui::SetNextWindowSize(point(L, 4));
    ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    ImGui::Begin(text(L, 1), nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | (flag(L, 6) ? 0 : still));
    return 0;
}

int begin_modal(lua_State *L) {
    ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    return give(L, ImGui::BeginPopupModal(text(L, 1), nullptr, ImGuiWindowFlags_AlwaysAutoResize));
}

int drag(lua_State *L) {
    double value = luaL_checknumber(L, 2);
    bool changed = ImGui::DragScalar(text(L, 1), ImGuiDataType_Double, &value, real(L, 3), nullptr, nullptr, text(L, 4),
                                     ImGuiSliderFlags_NoRoundToFormat);
    return give(L, changed, value);
}

int input(lua_State *L) {
    char buffer[1024];
    (void)snprintf(buffer, sizeof buffer, "%s", text(L, 2));
    bool changed = ImGui::InputTextWithHint(text(L, 1), text(L, 3), buffer, sizeof buffer);
    return give(L, changed, buffer);
}

int color_picker(lua_State *L) {
    float rgba[4] = {real(L, 2), real(L, 3), real(L, 4), real(L, 5)};
    bool changed = ImGui::ColorPicker4(text(L, 1), rgba,
                                       ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                           ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex);
    return give(L, changed, rgba[0], rgba[1], rgba[2], rgba[3]);
}

int checkbox(lua_State *L) {
    bool value = flag(L, 2);
    return give(L, ImGui::Checkbox(text(L, 1), &value));
}

int lines(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, 1); i + 3 <= count; i += 4, lua_pop(L, 4)) {
        for (int part = 0; part < 4; part++) lua_rawgeti(L, 1, i + part);
        painted_field()->AddLine(point(L, -4), point(L, -2), color(L, 2), real(L, 3));
    }
    return 0;
}

#define DOES(name, call) \
    { \
#name, []([[maybe_unused]] lua_State * L) { return (call), 0; } \
    }
#define GIVES(name, ...) \
    { \
#name, [](lua_State * L) { return give(L, __VA_ARGS__); } \
    }

int open_functions(lua_State *state) {
    using namespace ImGui;
    const luaL_Reg functions[] = {
        {"set_key", set_key},
        {"set_mouse", set_mouse},
        {"set_metrics", set_metrics},
        {"begin_frame", begin_frame},
        {"paint", paint},
        {"begin_panel", begin_panel},
        {"begin_modal", begin_modal},
        {"drag", drag},
        {"input", input},
        {"color_picker", color_picker},
        {"checkbox", checkbox},
        {"lines", lines},
        DOES(close, DestroyContext()),
        DOES(type, GetIO().AddInputCharactersUTF8(text(L, 1))),
        DOES(set_color, GetStyle().Colors[color_named(text(L, 1))] = ColorConvertU32ToFloat4(color(L, 2))),
        DOES(push_color, PushStyleColor(color_named(text(L, 1)), color(L, 2))),
        DOES(pop_color, PopStyleColor()),
        DOES(end_frame, Render()),
        DOES(end_panel, End()),
        DOES(push_id, PushID(text(L, 1))),
        DOES(pop_id, PopID()),
        DOES(begin_disabled, BeginDisabled(flag(L, 1))),
        DOES(end_disabled, EndDisabled()),
        DOES(same_line, SameLine()),
        DOES(move_to, SetCursorScreenPos(point(L, 1))),
        DOES(space, Dummy(point(L, 1))),
        DOES(item_width, SetNextItemWidth(real(L, 1))),
        DOES(separator, Separator()),
        DOES(text, (PushTextWrapPos(GetCursorPosX() + real(L, 2)), TextUnformatted(text(L, 1)), PopTextWrapPos())),
        DOES(begin_tooltip, BeginTooltip()),
        DOES(end_tooltip, EndTooltip()),
        DOES(open_popup, OpenPopup(text(L, 1))),
        DOES(close_popup, CloseCurrentPopup()),
        DOES(end_popup, EndPopup()),
        DOES(end_combo, EndCombo()),
        DOES(push_clip, PushClipRect(point(L, 1), point(L, 3), true)),
        DOES(pop_clip, PopClipRect()),
        DOES(line, painted_field()->AddLine(point(L, 1), point(L, 3), color(L, 5), real(L, 6))),
        DOES(box, painted_field()->AddRectFilled(point(L, 1), point(L, 3), color(L, 5), real(L, 6))),
        DOES(frame, painted_field()->AddRect(point(L, 1), point(L, 3), color(L, 5), real(L, 6), 0, real(L, 7))),
        DOES(blend, painted_field()->AddRectFilledMultiColor(point(L, 1), point(L, 3), color(L, 5), color(L, 6),
                                                             color(L, 6), color(L, 5))),
        DOES(disc, painted_field()->AddCircleFilled(point(L, 1), real(L, 3), color(L, 4))),
        DOES(circle, painted_field()->AddCircle(point(L, 1), real(L, 3), color(L, 4))),
        DOES(triangle, painted_field()->AddTriangleFilled(point(L, 1), point(L, 3), point(L, 5), color(L, 7))),
        DOES(label, painted_field()->AddText(point(L, 1), color(L, 4), text(L, 3))),
        DOES(image,
             painted_field()->AddImage(texture(whole(L, 1)), point(L, 2), point(L, 4), point(L, 6), point(L, 8))),
        GIVES(button, Button(text(L, 1), point(L, 2))),
        GIVES(area, InvisibleButton(text(L, 1), {std::max(real(L, 2), 1.0F), std::max(real(L, 3), 1.0F)},
                                    flag(L, 4) ? ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                                     ImGuiButtonFlags_MouseButtonMiddle
                                               : 0)),
        GIVES(choice, Selectable(text(L, 1), flag(L, 2))),
        GIVES(begin_popup, BeginPopup(text(L, 1))),
        GIVES(begin_combo,
              BeginCombo(text(L, 1), text(L, 2), ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton)),
        GIVES(cursor, GetCursorScreenPos(), GetContentRegionAvail()),
        GIVES(text_size, CalcTextSize(text(L, 1), nullptr, false, real(L, 2))),
        GIVES(item_box, GetItemRectMin(), GetItemRectMax()),
        GIVES(is_visible, IsRectVisible(point(L, 1))),
        GIVES(is_hovered, IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)),
        GIVES(is_active, IsItemActive()),
        GIVES(was_activated, IsItemActivated()),
        GIVES(was_edited, IsItemDeactivatedAfterEdit()),
        GIVES(is_busy, IsAnyItemActive(), GetIO().WantTextInput),
        GIVES(mouse, GetIO().MousePos, GetIO().MouseDelta, GetIO().MouseWheel),
        GIVES(button_state, IsMouseDown(whole(L, 1) - 1), IsMouseClicked(whole(L, 1) - 1)),
        {nullptr, nullptr},
    };
    lua_newtable(state);
    luaL_setfuncs(state, functions, 0);
    return 1;
}

} // namespace

int interface_open(lua_State *L) {
    /* Latin, Greek and Cyrillic; punctuation; arrows and mathematics. */
    static const ImWchar letters[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2027, 0x2190, 0x2193, 0x221e, 0x221e, 0};
    size_t font_bytes = 0;
    const char *font = luaL_optlstring(L, 1, nullptr, &font_bytes);
    float size = real(L, 2);
    open_functions(L);
    imgui_renderer = imgui_renderer_push(L);

    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    if (SDL_WasInit(SDL_INIT_VIDEO)) {
        io.GetClipboardTextFn = read_clipboard;
        io.SetClipboardTextFn = [](void *, const char *copied) { SDL_SetClipboardText(copied); };
    }
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    if (font) io.Fonts->AddFontFromMemoryTTF(const_cast<char *>(font), (int)font_bytes, size, &config, letters);
    unsigned char *pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    io.Fonts->SetTexID(texture(imgui_renderer_set_font(imgui_renderer, pixels, width, height)));
    return 2;
}
