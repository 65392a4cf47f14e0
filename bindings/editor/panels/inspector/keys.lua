--- The keys of a curve or a gradient, which are written with times, or without and evenly spaced.
local Document = require("bindings.editor.document")
local collections = require("runtime.base.collections")
local plain_keys = require("runtime.math.keys")
local rows = require("bindings.editor.panels.inspector.rows")
local types = require("runtime.effect.schema.types")
local ui = require("bindings.editor.ui.imgui")
local values = require("bindings.editor.panels.inspector.values")
local widgets = require("bindings.editor.ui.widgets")

local TIME = types.number { min = 0, max = 1, help = "The share of the life, or of the length." }

--- In pixels: how near a click must be to a key, and how far the mouse must move before the key does.
local REACH, SLACK = 9, 3

local keys = {}

keys.EASES = { "linear", "in", "out", "in_out" }

local EASE =
  types.option { options = keys.EASES, help = "Shapes the way to the next key, or to this one if it is the last." }

--- The chosen key of each slot.
---@type table<string, integer>
local chosen = {}

--- Where the mouse took hold of a key, and whether it has left there along each axis. It keeps the way from the
--- screen to times, since the rows of a chosen key may bring a scroll bar, which narrows the canvas.
---@type { x: number, y: number, moved_x: boolean?, moved_y: boolean?, time_at: function }?
local grip

local function is_timed(written)
  return Document.kind(written[1]) == "table" and #written[1] == 2
end

--- Each key's time and value. A time that varies is given as one that it may have.
---@param written table
---@return { time: number, value: any, ease: any }[]
function keys.read(written)
  local list, timed = {}, is_timed(written)
  for index, key in ipairs(written) do
    local time, value, ease = (index - 1) / math.max(#written - 1, 1), key, nil
    if timed and Document.kind(key) == "table" then
      time, value, ease = tonumber(values.sample(key[1])) or time, key[2], key.ease
    end
    list[index] = { time = time, value = value, ease = ease }
  end
  return list
end

local function timed(written)
  if is_timed(written) then return written end
  local copy = collections.copy(written)
  for index, key in ipairs(keys.read(written)) do
    copy[index] = { math.floor(key.time * 1000 + 0.5) / 1000, key.value }
  end
  return copy
end

local function with_value(written, index, value)
  -- Among keys with no times, a vector of two would be read as a time and a value.
  if Document.kind(value) == "table" and #value == 2 then written = timed(written) end
  return rows.with(written, index, is_timed(written) and rows.with(written[index], 2, value) or value)
end

--- It stays between its neighbours.
local function with_time(written, index, time)
  written = timed(written)
  local list = keys.read(written)
  if type(written[index][1]) ~= "number" then return written end
  time = math.max(index > 1 and list[index - 1].time or 0, math.min(time, index < #list and list[index + 1].time or 1))
  return rows.with(written, index, rows.with(written[index], 1, time))
end

--- The ease of a whole curve.
---@param written table
---@return string
function keys.ease_of(written)
  return plain_keys.EASES[written.ease or false] and written.ease or written.smooth and "in_out" or "linear"
end

--- Gives a function from a time to the curve's numbers there.
---@param written table
---@param numbers number[][] for each key
---@return fun(time: number): number[]
function keys.sampler(written, numbers)
  local list, plain = keys.read(written), {}
  for index, key in ipairs(list) do
    local ease = index > 1 and list[index - 1].ease or index == #list and key.ease
    plain[index] = { time = key.time, numbers = numbers[index] }
    plain[index].ease = plain_keys.EASES[ease] and ease or keys.ease_of(written)
  end
  return function(time)
    return plain_keys.sample(plain, time)
  end
end

--- How a strip of keys maps to the screen.
---@class mote.KeyCanvas
---@field place fun(index: integer): number, number? of a key; a gradient's have no y
---@field time_at fun(x: number): number
---@field value_at fun(time: number, y: number): any for a new key
---@field dragged? fun(index: integer, y: number): any the value of a key that is dragged there, if it can be

local function nearest(written, canvas, x, y)
  local best, least = nil, REACH
  for index = 1, #written do
    local key_x, key_y = canvas.place(index)
    local distance = math.max(math.abs(key_x - x), math.abs((key_y or y) - y))
    if distance < least then
      best, least = index, distance
    end
  end
  return best
end

local function inserted(slot, written, time, value)
  local index = 1
  for _, key in ipairs(keys.read(written)) do
    index = index + (key.time <= time and 1 or 0)
  end
  local copy = collections.copy(timed(written))
  table.insert(copy, index, { time, value })
  chosen[slot.id] = index
  return copy
end

--- Call after the canvas's `ui.area`. A click chooses a key or adds one, a drag moves it, and a right click removes it.
---@param slot mote.Slot
---@param written table
---@param canvas mote.KeyCanvas
---@return table? changed
function keys.take_mouse(slot, written, canvas)
  widgets.tip("Click to add a key, drag to move one, and right-click to remove one.")
  if not ui.is_hovered() and not ui.is_active() then return nil end
  local x, y = ui.mouse()
  local time_at = grip and ui.is_active() and not ui.was_activated() and grip.time_at or canvas.time_at
  local near, time = nearest(written, canvas, x, y), math.floor(time_at(x) * 100 + 0.5) / 100
  time = math.max(0, math.min(time, 1))
  if select(2, ui.button_state(2)) then return near and #written > 1 and rows.with(written, near, nil) or nil end
  if ui.was_activated() then
    chosen[slot.id], grip = near, { x = x, y = y, time_at = canvas.time_at }
    return not near and inserted(slot, written, time, canvas.value_at(time, y)) or nil
  end
  local index = chosen[slot.id]
  if not (ui.is_active() and grip and written[index]) then return nil end
  -- Evenly spaced keys are given times only when one is clearly moved sideways.
  grip.moved_x = grip.moved_x or math.abs(x - grip.x) > (is_timed(written) and SLACK or 4 * SLACK)
  grip.moved_y = grip.moved_y or math.abs(y - grip.y) > SLACK
  local new = grip.moved_x and with_time(written, index, time) or written
  local dragged = grip.moved_y and canvas.dragged and canvas.dragged(index, y)
  if dragged then new = with_value(new, index, dragged) end
  widgets.is_tuning = new ~= written
  return new ~= written and new or nil
end

---@param slot mote.Slot
---@return integer?
function keys.chosen(slot)
  return chosen[slot.id]
end

local AS_CURVE = "(as the curve)"

local function ease_combo(slot, width)
  local choice = widgets.combo(slot.id, tostring(slot.value or AS_CURVE), { AS_CURVE, table.unpack(keys.EASES) }, width)
  return choice ~= nil, choice ~= AS_CURVE and choice or nil
end

--- The rows of the chosen key, if there is one.
---@param slot mote.Slot
---@param written table
---@param value_field mote.Type
---@return table? changed
function keys.show_chosen(slot, written, value_field)
  local index = chosen[slot.id]
  local key = keys.read(written)[index]
  if not key then return nil end
  local holder, has_time = rows.within(slot, index, value_field, key.value, "key " .. index), is_timed(written)
  holder.is_item = #written > 1
  local time = rows.within(holder, 1, TIME, has_time and written[index][1] or key.time, "at")
  time.depth, holder.node = holder.depth, has_time and holder.node and holder.node.children[2] or holder.node
  local changed, value = values.show(holder)
  local moved, moment = values.show(time)
  local ease = rows.within(holder, "ease", EASE, key.ease)
  ease.depth = holder.depth
  local eased, choice = rows.row(ease, Document.kind(key.ease) == "code" and rows.computed or ease_combo)
  if eased then return rows.with(timed(written), index, rows.with(timed(written)[index], "ease", choice)) end
  if changed then return value == nil and rows.with(written, index, nil) or with_value(written, index, value) end
  return moved and type(moment) == "number" and with_time(written, index, moment) or nil
end

return keys
