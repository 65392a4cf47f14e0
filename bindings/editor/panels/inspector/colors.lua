--- A colour's swatch and picker. A colour goes back in the form that it was written in.
local Document = require("bindings.editor.document")
local color = require("runtime.math.color")
local rows = require("bindings.editor.panels.inspector.rows")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local colors = {}

--- The open picker's own colour, since its hue would drift if it were rounded to bytes in every frame.
local picked = { 1, 1, 1, 1 }

--- Its four channels, if it is a plain colour.
---@param value any
---@return number[]?
function colors.channels(value)
  if rows.called(value) == "hsv" then
    local ok, made = pcall(color.hsv, table.unpack(value.arguments))
    return ok and { made.r, made.g, made.b, made.a } or nil
  end
  if rows.called(value) == "color" then value = #value.arguments == 1 and value.arguments[1] or value.arguments end
  local kind = Document.kind(value)
  local channels = (kind == "string" or kind == "table") and color.channels(value) or {}
  local made = { channels[1], channels[2], channels[3], channels[4] or 1 }
  for index = 1, 4 do
    if type(made[index]) ~= "number" then return nil end
  end
  return made
end

---@param rgba number[]
---@return string
function colors.hex(rgba)
  local packed = theme.packed(rgba)
  return packed & 0xff == 0xff and ("#%06x"):format(packed >> 8) or ("#%08x"):format(packed)
end

local function rounded(channel)
  return math.floor(channel * 1000 + 0.5) / 1000
end

--- A grey has no hue, so it keeps the one that it had.
local function as_hsv(old, rgba)
  local r, g, b, a = table.unpack(rgba)
  local value, hue = math.max(r, g, b), old.arguments[1]
  local range = value - math.min(r, g, b)
  if range > 0 then
    local sixths = value == r and (g - b) / range or value == g and 2 + (b - r) / range or 4 + (r - g) / range
    hue = rounded(sixths / 6 % 1)
  end
  local alpha = (old.arguments[4] or a < 1) and rounded(a) or nil
  return Document.call("hsv", hue, rounded(value > 0 and range / value or 0), rounded(value), alpha)
end

local function respelled(old, rgba)
  if rows.called(old) == "hsv" then return as_hsv(old, rgba) end
  if rows.called(old) then
    if #old.arguments == 1 then return Document.call("color", respelled(old.arguments[1], rgba)) end
    return Document.call("color", table.unpack(respelled(old.arguments, rgba) --[[@as table]]))
  end
  if type(old) ~= "table" then return colors.hex(rgba) end
  local new, before = {}, assert(colors.channels(old))
  for index, key in ipairs(old.r and { "r", "g", "b", "a" } or { 1, 2, 3, 4 }) do
    new[key] = old[key]
    if math.abs(rgba[index] - before[index]) > 1e-6 then new[key] = rounded(rgba[index]) end
  end
  return new
end

---@param id string
---@param value any a plain colour
---@param width number
---@return any changed
function colors.swatch(id, value, width)
  local rgba, x, y = assert(colors.channels(value)), ui.cursor()
  local packed, right, bottom = theme.packed(rgba), x + width, y + theme.ROW
  if ui.area(id, width, theme.ROW) then
    picked = rgba
    ui.open_popup(id)
  end
  if rgba[4] < 1 then widgets.chequers(x + width * 0.7, y, right, bottom) end
  ui.box(x, y, right, bottom, packed, 3)
  ui.box(x, y, x + width * 0.7, bottom, packed | 0xff, 3)
  local ink = rgba[1] * 0.3 + rgba[2] * 0.6 + rgba[3] * 0.1 > 0.5 and 0x000000c0 or 0xffffffd0
  widgets.clipped(x + 6, y, right, colors.hex(rgba), ink)
  if not ui.begin_popup(id) then return nil end
  ui.item_width(260)
  local changed, r, g, b, a = ui.color_picker("##picker", table.unpack(picked))
  test_hooks.note("picker")
  ui.end_popup()
  if not changed then return nil end
  picked, widgets.is_tuning = { r, g, b, a }, true
  return respelled(value, picked)
end

return colors
