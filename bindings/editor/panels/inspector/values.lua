--- Rows for numbers, vectors and colours, and for the ranges, choices and params that may stand for them.
local Document = require("bindings.editor.document")
local colors = require("bindings.editor.panels.inspector.colors")
local rows = require("bindings.editor.panels.inspector.rows")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local types = require("runtime.effect.schema.types")
local widgets = require("bindings.editor.ui.widgets")

local call, called, within, with = Document.call, rows.called, rows.within, rows.with
local AXES, CHANNELS = { "x", "y", "z", "w" }, { "r", "g", "b", "a" }
local HSV = { "h", "s", "v", "a" }
local SHOWN_IN_DEGREES, EULER = "%.5g°", "rotation or vector"
local ROTATION = { { "axis", types.vector {} }, { "angle", types.number {} } }

local values = {}

local function current(slot)
  if slot.value ~= nil then return slot.value end
  return slot.field.default
end

--- A plain value to stand for one that varies.
---@param value any
---@return any nil if there is none
function values.sample(value)
  local name = called(value)
  if name == "range" then return values.sample(value.arguments[1]) end
  if name == "choice" then return values.sample(value.arguments[1][1]) end
  if name == "param" then return value.arguments[2] and values.sample(value.arguments[2].to) end
  return Document.kind(value) ~= "code" and value or nil
end

local function plain_value(slot)
  local field = slot.field
  local value = values.sample(current(slot)) or field.default
  if value and value ~= math.huge and (type(value) ~= "string" or field.kind == "color") then return value end
  return field.kind == "color" and "#ffffff" or field.size == 3 and { 0, 1, 0 } or math.min(field.max or 1, 1)
end

local function forms(slot)
  local field, plain, list = slot.field, plain_value(slot), {}
  list[1] = { "Constant", plain }
  if field.varies == "particle" or field.varies == "schedule" then
    list[#list + 1] = { "Random between two", call("range", plain, plain) }
  end
  if field.varies == "particle" then list[#list + 1] = { "Random among several", call("choice", { plain, plain }) } end
  for _, name in ipairs(field.varies and slot.editor:param_names() or {}) do
    local is_number = slot.editor.player:effect().params[name].kind == "number"
    local param = is_number and call("param", name, { from = plain, to = plain }) or call("param", name)
    if is_number or field.size > 1 then list[#list + 1] = { "Follow the param " .. name, param } end
  end
  if field.spreads and type(plain) == "number" then list[#list + 1] = { "Each axis", { plain, plain, plain } } end
  if field.size == 3 and type(plain) == "table" and #plain == 2 then
    list[#list + 1] = { "With z", with(plain, 3, 0) }
  end
  if field.kind == EULER then
    local is_euler = called(plain) ~= "rotation"
    list[#list + 1] = is_euler and { "Axis and angle", call("rotation", { 0, 1, 0 }, Document.degrees(0)) }
      or { "Euler angles", { 0, 0, 0 } }
  end
  if field.takes_curve then list[#list + 1] = { "Over its life", call("curve", { 0, 1 }) } end
  if field.endless then list[#list + 1] = { "Endless", math.huge } end
  for _, word in ipairs(field.words or {}) do
    list[#list + 1] = { word, word }
  end
  return list
end

--- The components of a vector, and what makes a vector like it from others.
---@param value any
---@return any[]? parts
---@return (fun(parts: any[]): any)? join
function values.components(value)
  local name = called(value)
  if name and (name:find("^vec%d$") or name == "color" or name == "hsv") then
    return value.arguments, function(parts)
      return call(name, table.unpack(parts))
    end
  end
  if Document.kind(value) ~= "table" then return nil end
  local names = value.x ~= nil and AXES or value.r ~= nil and CHANNELS
  local function named(parts)
    local made = {}
    for index, part in ipairs(parts) do
      made[names and names[index] or index] = part
    end
    return made
  end
  return names and { value[names[1]], value[names[2]], value[names[3]], value[names[4]] } or value, named
end

local function number_cell(slot, width, color)
  local value = current(slot)
  local in_degrees = slot.node and slot.node.kind == "literal" and slot.node.degrees
    or slot.field.is_turn and value == 0
  if type(value) == "boolean" then value = value and 1 or nil end
  if not in_degrees or not value then return widgets.number(slot.id, value, slot.field, width, nil, color) end
  local limits = { min = slot.field.min and math.deg(slot.field.min) }
  local degrees = widgets.number(slot.id, math.deg(value), limits, width, SHOWN_IN_DEGREES, color)
  return degrees and Document.degrees(degrees)
end

local function fits_a_cell(field, value)
  if Document.kind(value) == "code" then return true end
  if field.kind == "color" then return value == nil or colors.channels(value) ~= nil end
  return type(value) == "number" or type(value) == "boolean" or value == nil
end

local function cell(slot, width, color)
  local value = current(slot)
  if Document.kind(value) == "code" then return rows.computed(slot, width) end
  local new
  if value == nil and (slot.field.size or 1) > 1 then
    new = ui.button("none##" .. slot.id, width, theme.ROW) and plain_value(slot) or nil
  elseif slot.field.kind == "color" then
    new = colors.swatch(slot.id, value, width)
  else
    new = number_cell(slot, width, color)
  end
  return new ~= nil, new
end

local function side_by_side(slot, field, parts, tints)
  return function(_, width)
    local each, changed = (width - theme.GAP * (#parts - 1)) / #parts, nil
    local x, y = ui.cursor()
    for index, part in ipairs(parts) do
      if index > 1 then ui.same_line() end
      local inner = within(slot, index, field, part)
      local is_new, new = cell(inner, each, tints and tints[index])
      test_hooks.note(inner.id)
      if is_new then changed = with(parts, index, new) end
    end
    -- A dash tells a range from a vector.
    if not tints then
      ui.box(x + width / 2 - 4, y + theme.ROW // 2, x + width / 2 + 4, y + theme.ROW // 2 + 1, theme.TEXT)
    end
    return changed ~= nil, changed
  end
end

local function saying(text)
  return function(_, width)
    widgets.caption(text, width)
  end
end

--- Several values of one field: on the slot's row where they fit, and otherwise under it.
local function show_parts(slot, field, parts, labels, title)
  local fits = #parts <= 4 and #parts > 0
  for _, part in ipairs(parts) do
    fits = fits and fits_a_cell(field, part)
  end
  local new
  local function inline(...)
    local changed, made =
      side_by_side(slot, field, parts, (labels == AXES or labels == CHANNELS or labels == HSV) and theme.AXES)(...)
    new = changed and made or nil
  end
  local reformed, form = rows.row(slot, fits and labels and inline or saying(title), forms)
  for index, part in ipairs(fits and labels and {} or parts) do
    local inner = within(slot, index, field, part, labels and labels[index])
    inner.is_item = not labels and #parts > 1
    local changed, value = values.show(inner)
    if changed then new = with(parts, index, value) end
  end
  return reformed, form, new
end

local function part_field(field, changes)
  changes.default = false
  return setmetatable(changes, { __index = field })
end

local function show_param(slot, param)
  local name, options = param.arguments[1], param.arguments[2]
  local changed, new = rows.row(slot, function(_, width)
    local chosen = widgets.combo(slot.id, "param " .. tostring(name), function()
      return slot.editor:param_names(name)
    end, width)
    return chosen ~= nil, chosen and call("param", chosen, options)
  end, forms)
  if Document.kind(options) ~= "table" or options.from == nil then return changed, new end
  local holder = within(slot, 2, slot.field, options)
  holder.depth = slot.depth
  for index, key in ipairs { "from", "to" } do
    local inner = within(holder, key, part_field(slot.field, { varies = false }), options[key], "at " .. index - 1)
    inner.is_needed = true
    local is_new, value = values.show(inner)
    if is_new then
      changed, new = true, call("param", name, with(options, key, value))
    end
  end
  return changed, new
end

local function show_rotation(slot, rotation)
  local changed, value = rows.row(slot, nil, slot.field.kind == EULER and forms or nil)
  for index, part in ipairs(ROTATION) do
    local is_new, new = values.show(within(slot, index, part[2], rotation.arguments[index], part[1]))
    if is_new then
      changed, value = true, call("rotation", table.unpack(with(rotation.arguments, index, new)))
    end
  end
  return changed, value
end

--- What `show_parts` needs, and what puts the parts together again.
local function taken_apart(field, value)
  local name = called(value)
  if name == "range" then
    return field,
      value.arguments,
      { "from", "to" },
      "random between",
      function(parts)
        return call("range", table.unpack(parts))
      end
  elseif name == "choice" and Document.kind(value.arguments[1]) == "table" then
    return field, value.arguments[1], nil, "random among", function(parts)
      return call("choice", parts)
    end
  end
  local parts, join = values.components(value)
  local part =
    part_field(field, { kind = "number", size = 1, spreads = false, words = false, is_turn = field.kind == EULER })
  return part, parts, name == "hsv" and HSV or field.kind == "color" and CHANNELS or AXES, "by component", join
end

---@param slot mote.Slot
---@return boolean? changed
---@return any value
function values.show(slot)
  local value = current(slot)
  if Document.kind(value) == "code" then return rows.row(slot, rows.computed) end
  if fits_a_cell(slot.field, value) then
    return rows.row(slot, cell, (slot.field.varies or slot.field.spreads) and forms or nil)
  end
  if called(value) == "param" then return show_param(slot, value) end
  if called(value) == "rotation" then return show_rotation(slot, value) end
  local field, parts, labels, title, join = taken_apart(slot.field, value)
  if not (parts and join) then return rows.row(slot, saying(type(value) == "string" and value or "unknown"), forms) end
  local reformed, form, new = show_parts(slot, field, parts, labels, title)
  if not labels then
    local _, _, width = rows.below(slot)
    if ui.button("Add an option##" .. slot.id, width, theme.ROW) then
      new = with(parts, #parts + 1, plain_value(slot))
    end
  end
  if reformed then return true, form end
  return new ~= nil, new and join(new)
end

return values
