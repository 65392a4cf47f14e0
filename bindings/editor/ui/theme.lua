--- The editor's colours, measures and font.
local core = require("runtime.script.native.core")
local paths = require("runtime.script.loading.paths")
local ui = require("bindings.editor.ui.imgui")
local vfs = require("runtime.script.loading.vfs")

local theme = {
  FONT_SIZE = 15,
  ROW = 23, -- the height of a widget
  GAP = 4,
  PADDING = 8,

  PANEL = 0x23272eff,
  BAR = 0x1a1d22ff,
  WELL = 0x15171bff,
  RAISED = 0x323842ff,
  HOVERED = 0x414957ff,
  CHOSEN = 0x2f4b70ff,
  RULE = 0xffffff18,
  TEXT = 0xe0e4eaff,
  DIM = 0x8c94a1ff,
  ACCENT = 0x62aeffff,
  WARM = 0xffb454ff,
  CODE = 0xc3a6f0ff,
  ERROR = 0x6e1c1cf4,
  AXES = { 0xf0706aff, 0x8fd460ff, 0x62aeffff },
}

local FONTS = {
  "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
  "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
  "/usr/share/fonts/TTF/DejaVuSans.ttf",
}
local windows_folder = paths.rules.is_windows and os.getenv("WINDIR")
if windows_folder then FONTS = { windows_folder .. "/Fonts/segoeui.ttf", windows_folder .. "/Fonts/tahoma.ttf" } end
-- The zip for Windows carries the font that the editor was laid out with.
if core.stock then table.insert(FONTS, 1, core.stock .. "/../DejaVuSans.ttf") end

--- With none, ImGui has a small one of its own.
---@return string? content of the font's file
function theme.font()
  for _, path in ipairs(FONTS) do
    local content = vfs.within(vfs.SYSTEM, vfs.read, path)
    if content then return content end
  end
end

function theme.apply()
  ui.set_metrics(theme.PADDING, theme.PADDING, 7, (theme.ROW - theme.FONT_SIZE) / 2, theme.GAP, theme.GAP, 3, 12)
  for color, names in pairs {
    [theme.PANEL] = "WindowBg",
    [theme.BAR] = "PopupBg ScrollbarBg",
    [theme.WELL] = "FrameBg",
    [0x1c2027ff] = "FrameBgHovered FrameBgActive",
    [theme.RAISED] = "Button Separator TitleBg TitleBgActive",
    [theme.HOVERED] = "ButtonHovered HeaderHovered ScrollbarGrab Border",
    [theme.CHOSEN] = "ButtonActive Header HeaderActive TextSelectedBg",
    [theme.TEXT] = "Text",
    [theme.DIM] = "TextDisabled ScrollbarGrabHovered",
    [theme.ACCENT] = "CheckMark ScrollbarGrabActive",
    [0x00000090] = "ModalWindowDimBg",
  } do
    for name in names:gmatch("%a+") do
      ui.set_color(name, color)
    end
  end
end

--- The same colour, with another alpha from 0 to 255.
---@param color integer
---@param alpha integer
---@return integer
function theme.faded(color, alpha)
  return color & ~0xff | alpha
end

---@param rgba number[] from 0 to 1
---@return integer
function theme.packed(rgba)
  local color = 0
  for index = 1, 4 do
    color = color << 8 | math.floor(math.max(0, math.min(rgba[index] or 1, 1)) * 255 + 0.5)
  end
  return color
end

return theme
