--- The editors of curves, waves and gradients.
local Document = require("bindings.editor.document")
local colors = require("bindings.editor.panels.inspector.colors")
local keys = require("bindings.editor.panels.inspector.keys")
local test_hooks = require("bindings.editor.ui.test_hooks")
local types = require("runtime.effect.schema.types")
local per_particle = require("runtime.effect.schema.values").per_particle
local rows = require("bindings.editor.panels.inspector.rows")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local values = require("bindings.editor.panels.inspector.values")
local widgets = require("bindings.editor.ui.widgets")

local call = Document.call
local NUMBER, COLOR = per_particle(types.number {}), per_particle(types.color {})
local PLOT_HEIGHT, BAR_HEIGHT, HANDLE_HEIGHT, INSET, SAMPLES = 84, 24, 16, 8, 48
local WHITE = { 1, 1, 1, 1 }

local curves = {}

--- The least and the greatest value of the plot that is being dragged in, which must hold still.
local held = { id = "", low = 0, high = 1 }

local function number_of(value, otherwise)
  return tonumber(values.sample(value)) or otherwise
end

--- Draws `height_at(time)`, and gives the ways between its values and the screen.
local function plot(slot, height_at, marks)
  local x, y, width = rows.below(slot)
  local samples, low, high = {}, 0, 1
  for index = 0, SAMPLES + #marks do
    samples[index] = index <= SAMPLES and height_at(index / SAMPLES) or marks[index - SAMPLES]
    low, high = math.min(low, samples[index]), math.max(high, samples[index])
  end
  ui.area(slot.id .. " plot", width, PLOT_HEIGHT)
  test_hooks.note(slot.id .. " plot")
  if ui.was_activated() then held = { id = slot.id, low = low, high = high } end
  if ui.is_active() then
    low, high = held.low, held.high
  end
  local left, across, bottom, tall = x + INSET, width - 2 * INSET, y + PLOT_HEIGHT - INSET, PLOT_HEIGHT - 2 * INSET
  local function place(time, value)
    return left + time * across, math.max(y, math.min(bottom - (value - low) / (high - low) * tall, y + PLOT_HEIGHT))
  end
  ui.box(x, y, x + width, y + PLOT_HEIGHT, theme.WELL, 3)
  for quarter = 0, 4 do
    ui.line(left + across * quarter / 4, y, left + across * quarter / 4, y + PLOT_HEIGHT, 0xffffff0c, 1)
  end
  for level = 0, 1 do
    local _, height = place(0, level)
    ui.line(x, height, x + width, height, theme.RULE, 1)
  end
  ui.label(left + across / 2 + 4, y + 2, ("%.3g"):format(high), theme.faded(theme.DIM, 0xa0))
  for index = 1, SAMPLES do
    local from_x, from_y = place((index - 1) / SAMPLES, samples[index - 1])
    local to_x, to_y = place(index / SAMPLES, samples[index])
    ui.line(from_x, from_y, to_x, to_y, theme.ACCENT, 2)
  end
  local function value_at(height)
    return math.floor((low + (bottom - height) / tall * (high - low)) * 100 + 0.5) / 100
  end
  return place, value_at, function(at)
    return (at - left) / across
  end
end

---@param slot mote.Slot
---@param written table
function curves.plot_wave(slot, written)
  local offset, amplitude = number_of(written.offset, 0), number_of(written.amplitude, 1)
  local frequency, phase = number_of(written.frequency, 1), number_of(written.phase, 0)
  plot(slot, function(time)
    return offset + amplitude * math.sin(2 * math.pi * frequency * time + phase)
  end, {})
end

local function edit_curve(slot, written)
  local list, heights = keys.read(written), {}
  for index, key in ipairs(list) do
    heights[index] = number_of(key.value, 1)
  end
  local place, value_at, time_at = plot(slot, function(time)
    local before, after, share = keys.around(list, time, written.smooth)
    return heights[before] + (heights[after] - heights[before]) * share
  end, heights)
  local function key_place(index)
    return place(list[index].time, heights[index])
  end
  local function new_value(_, y)
    return value_at(y)
  end
  local new =
    keys.take_mouse(slot, written, { place = key_place, time_at = time_at, value_at = new_value, dragged = value_at })
  for index = 1, #list do
    local x, y = key_place(index)
    ui.disc(x, y, 4.5, keys.chosen(slot) == index and theme.WARM or theme.TEXT)
    test_hooks.note(slot.id .. " key " .. index, x - 4, y - 4, x + 4, y + 4)
  end
  return keys.show_chosen(slot, written, NUMBER) or new
end

local function edit_gradient(slot, written)
  local list, tints = keys.read(written), {}
  for index, key in ipairs(list) do
    tints[index] = colors.channels(values.sample(key.value)) or WHITE
  end
  local x, y, width = rows.below(slot)
  local left, across, bottom = x + INSET, width - 2 * INSET, y + BAR_HEIGHT
  local canvas = {}
  function canvas.place(index)
    return left + list[index].time * across
  end
  function canvas.time_at(at)
    return (at - left) / across
  end
  function canvas.value_at(time)
    local mixed, before, after, share = {}, keys.around(list, time, written.smooth)
    for channel = 1, 4 do
      mixed[channel] = tints[before][channel] + (tints[after][channel] - tints[before][channel]) * share
    end
    return colors.hex(mixed)
  end
  ui.area(slot.id .. " bar", width, BAR_HEIGHT + HANDLE_HEIGHT)
  test_hooks.note(slot.id .. " bar")
  local new = keys.take_mouse(slot, written, canvas)

  widgets.chequers(left, y, left + across, bottom)
  for index = 0, #list do
    local from, to =
      index > 0 and canvas.place(index) or left, index < #list and canvas.place(index + 1) or left + across
    local first, second = theme.packed(tints[math.max(index, 1)]), theme.packed(tints[math.min(index + 1, #list)])
    ui.blend(from, y, to, bottom, first, second)
    ui.blend(from, bottom - 5, to, bottom, first | 0xff, second | 0xff)
  end
  for index = 1, #list do
    local at, edge = canvas.place(index), keys.chosen(slot) == index and theme.WARM or theme.DIM
    ui.triangle(at, bottom - 2, at + 6, bottom + 4, at - 6, bottom + 4, edge)
    ui.box(at - 6, bottom + 4, at + 6, bottom + HANDLE_HEIGHT, edge, 2)
    ui.box(at - 4, bottom + 6, at + 4, bottom + HANDLE_HEIGHT - 2, theme.packed(tints[index]) | 0xff)
    test_hooks.note(slot.id .. " key " .. index, at - 6, bottom, at + 6, bottom + HANDLE_HEIGHT)
  end
  return keys.show_chosen(slot, written, COLOR) or new
end

---@param slot mote.Slot
---@return [string, any][]
function curves.forms(slot)
  if slot.field.kind == "gradient" then
    return {
      { "Fade out", call("gradient", { "#ffffff", "#ffffff00" }) },
      { "Fade in and out", call("gradient", { { 0, "#ffffff00" }, { 0.2, "#ffffff" }, { 1, "#ffffff00" } }) },
      { "Fire", call("gradient", { "#fff0b0", "#ff9028", "#c0300880", "#40100000" }) },
    }
  end
  return {
    { "Fall", call("curve", { 1, 0 }) },
    { "Rise", call("curve", { 0, 1 }) },
    { "Swell", call("curve", { 0, 1, 0, smooth = true }) },
    { "Wave", call("wave", { offset = 1, amplitude = 0.5 }) },
  }
end

--- For a `mote.curve` or a `mote.gradient` whose keys are written out.
---@param slot mote.Slot
---@return boolean? changed
---@return any value
function curves.show(slot)
  local name, written = slot.value.name, slot.value.arguments[1]
  local changed, value = rows.row(slot, function()
    local toggled = ui.checkbox("smooth##" .. slot.id, written.smooth)
    return toggled, toggled and call(name, rows.with(written, "smooth", not written.smooth or nil))
  end, curves.forms)
  local new = (name == "gradient" and edit_gradient or edit_curve)(slot, written)
  if new then return true, call(name, new) end
  return changed, value
end

return curves
