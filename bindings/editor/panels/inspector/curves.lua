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
local SCALE = per_particle(types.vector { spreads = true })
local PLOT_HEIGHT, BAR_HEIGHT, HANDLE_HEIGHT, INSET, SAMPLES = 84, 24, 16, 8, 48
local WHITE = { 1, 1, 1, 1 }

local curves = {}

--- The least and the greatest value of the plot that is being dragged in, which must hold still, and the axis of the
--- key that is held.
local held = { id = "", low = 0, high = 1, axis = nil }

local function number_of(value, otherwise)
  return tonumber(values.sample(value)) or otherwise
end

--- Draws a line for each of the numbers that `heights_at(time)` gives, and gives the ways between those and the screen.
---@param marks number[][] that must fit too
local function plot(slot, heights_at, marks)
  local x, y, width = rows.below(slot)
  local samples, low, high = {}, 0, 1
  for index = 0, SAMPLES + #marks do
    samples[index] = index <= SAMPLES and heights_at(index / SAMPLES) or marks[index - SAMPLES]
    low, high = math.min(low, table.unpack(samples[index])), math.max(high, table.unpack(samples[index]))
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
  for axis = 1, #samples[0] do
    for index = 1, SAMPLES do
      local from_x, from_y = place((index - 1) / SAMPLES, samples[index - 1][axis])
      local to_x, to_y = place(index / SAMPLES, samples[index][axis])
      -- Axes that run together still show, since each is thinner than the one under it.
      ui.line(
        from_x,
        from_y,
        to_x,
        to_y,
        samples[0][2] and theme.AXES[axis] or theme.ACCENT,
        samples[0][2] and 5.5 - 1.5 * axis or 2
      )
    end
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
    return { offset + amplitude * math.sin(2 * math.pi * frequency * time + phase) }
  end, {})
end

--- The three heights of a key in a curve of vectors. A z that is left out follows the larger of x and y.
local function axes_of(value)
  local parts = values.components(values.sample(value)) or { value, value, value }
  local x, y = number_of(parts[1], 1), number_of(parts[2], 1)
  return { x, y, number_of(parts[3], math.max(x, y)) }
end

local function edit_curve(slot, written)
  local list, heights, has_vectors = keys.read(written), {}, false
  for _, key in ipairs(slot.field.size == 3 and list or {}) do
    has_vectors = has_vectors or values.components(values.sample(key.value)) ~= nil
  end
  for index, key in ipairs(list) do
    heights[index] = has_vectors and axes_of(key.value) or { number_of(key.value, 1) }
  end
  local heights_at = keys.sampler(written, heights)
  local place, value_at, time_at = plot(slot, heights_at, heights)

  local function nearest_axis(numbers)
    local wanted, nearest = value_at(select(2, ui.mouse())), 1
    for axis, number in ipairs(numbers) do
      if math.abs(number - wanted) < math.abs(numbers[nearest] - wanted) then nearest = axis end
    end
    return nearest
  end
  local canvas = { time_at = time_at }
  function canvas.place(index)
    return place(list[index].time, heights[index][nearest_axis(heights[index])])
  end
  function canvas.value_at(time, y)
    local numbers = heights_at(time)
    for axis, number in ipairs(numbers) do
      numbers[axis] = math.floor(number * 100 + 0.5) / 100
    end
    numbers[nearest_axis(numbers)] = value_at(y)
    return has_vectors and numbers or numbers[1]
  end
  function canvas.dragged(index, y)
    local parts, join = values.components(list[index].value)
    if not (parts and join) then return type(list[index].value) == "number" and value_at(y) end
    return type(parts[held.axis]) == "number" and join(rows.with(parts, held.axis, value_at(y)))
  end
  local new = keys.take_mouse(slot, written, canvas)
  local chosen = keys.chosen(slot)
  if ui.is_active() and not (held.axis or new) and heights[chosen] then held.axis = nearest_axis(heights[chosen]) end

  for index, numbers in ipairs(heights) do
    for axis = #numbers, 1, -1 do
      local x, y = place(list[index].time, numbers[axis])
      ui.disc(x, y, 4.5, chosen == index and theme.WARM or theme.TEXT)
      test_hooks.note(
        ("%s key %d%s"):format(slot.id, index, axis > 1 and " axis " .. axis or ""),
        x - 4,
        y - 4,
        x + 4,
        y + 4
      )
    end
  end
  return keys.show_chosen(slot, written, slot.field.size == 3 and SCALE or NUMBER) or new
end

local function edit_gradient(slot, written)
  local list, tints = keys.read(written), {}
  for index, key in ipairs(list) do
    tints[index] = colors.channels(values.sample(key.value)) or WHITE
  end
  local x, y, width = rows.below(slot)
  local left, across, bottom = x + INSET, width - 2 * INSET, y + BAR_HEIGHT
  local canvas, tint_at = {}, keys.sampler(written, tints)
  function canvas.place(index)
    return left + list[index].time * across
  end
  function canvas.time_at(at)
    return (at - left) / across
  end
  function canvas.value_at(time)
    return colors.hex(tint_at(time))
  end
  ui.area(slot.id .. " bar", width, BAR_HEIGHT + HANDLE_HEIGHT)
  test_hooks.note(slot.id .. " bar")
  local new = keys.take_mouse(slot, written, canvas)

  widgets.chequers(left, y, left + across, bottom)
  local times = {}
  for index = 0, SAMPLES + #list do
    times[index + 1] = index <= SAMPLES and index / SAMPLES or list[index - SAMPLES].time
  end
  table.sort(times)
  for index = 2, #times do
    local from, to = left + times[index - 1] * across, left + times[index] * across
    local first, second = theme.packed(tint_at(times[index - 1])), theme.packed(tint_at(times[index] - 1e-9))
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
  if slot.label == "color_ramp" then
    return {
      { "Fire", call("gradient", { "#200000", "#e03008", "#ffa030", "#fff8d0" }) },
      { "Ice", call("gradient", { "#001030", "#2070e0", "#90e0ff", "#ffffff" }) },
    }
  end
  if slot.field.kind == "gradient" then
    return {
      { "Fade out", call("gradient", { "#ffffff", "#ffffff00" }) },
      { "Fade in and out", call("gradient", { { 0, "#ffffff00" }, { 0.2, "#ffffff" }, { 1, "#ffffff00" } }) },
      { "Fire", call("gradient", { "#fff0b0", "#ff9028", "#c0300880", "#40100000" }) },
    }
  end
  local forms = {
    { "Fall", call("curve", { 1, 0 }) },
    { "Rise", call("curve", { 0, 1 }) },
    { "Swell", call("curve", { 0, 1, 0, smooth = true }) },
    { "Wave", call("wave", { offset = 1, amplitude = 0.5 }) },
  }
  if slot.field.size == 3 then
    table.insert(forms, 1, { "Each axis", call("curve", { { 1, 1, 1 }, { 2, 0.5, 1 } }) })
  end
  if slot.field.takes_curve then
    table.insert(forms, 1, table.remove(forms, 2))
    table.insert(forms, { "Constant", 0.5 })
  end
  return forms
end

--- For a `mote.curve` or a `mote.gradient` whose keys are written out.
---@param slot mote.Slot
---@return boolean? changed
---@return any value
function curves.show(slot)
  local name, written = slot.value.name, slot.value.arguments[1]
  local changed, value = rows.row(slot, function(_, width)
    local shown = keys.ease_of(written)
    local chosen = widgets.combo(slot.id, shown == "linear" and shown or "ease " .. shown, keys.EASES, width)
    if not chosen or chosen == shown then return end
    return true, call(name, rows.with(rows.with(written, "smooth", nil), "ease", chosen ~= "linear" and chosen or nil))
  end, curves.forms)
  local new = (name == "gradient" and edit_gradient or edit_curve)(slot, written)
  if new then return true, call(name, new) end
  return changed, value
end

return curves
