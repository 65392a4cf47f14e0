--- Chooses a field's widgets by its kind in the schema, and shows those that hold other fields.
local Document = require("bindings.editor.document")
local WAVE = require("runtime.effect.schema.curves").WAVE
local brush = require("bindings.editor.panels.inspector.brush")
local built_in_meshes = require("runtime.script.meshes.built_in").records
local collections = require("runtime.base.collections")
local curves = require("bindings.editor.panels.inspector.curves")
local examples = require("bindings.editor.panels.inspector.examples")
local field_types = require("runtime.effect.schema.types")
local modules = require("bindings.editor.panels.inspector.modules")
local rows = require("bindings.editor.panels.inspector.rows")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local values = require("bindings.editor.panels.inspector.values")
local widgets = require("bindings.editor.ui.widgets")

local call, called, kind_of, within, with = Document.call, rows.called, Document.kind, rows.within, rows.with

local NONE, UNSET = "none", "(not set)"
local NUMBER, VECTOR, COLOR = field_types.number {}, field_types.vector {}, field_types.color {}
local IMAGE = field_types.path {}
local NEW_VALUES = { { "Number", 1 }, { "Vector", { 0, 0, 0 } }, { "Colour", "#ffffff" } }
local NEW_TEXTURES = { { "Image" } }

local fields = {}

---@type table<string, fun(slot: mote.Slot): boolean?, any>
local KINDS = {}

local function add_button(slot, width)
  ui.push_color("Text", theme.DIM)
  ui.push_color("Button", 0x2a2f37ff)
  local clicked = ui.button("+ Add##" .. slot.id, width, theme.ROW)
  ui.pop_color()
  ui.pop_color()
  return clicked
end

fields.add_button = add_button

local function add_example(slot, width)
  if add_button(slot, width) then return true, examples.of(slot.editor, slot.field) end
end

--- The rows of a record's fields, under a slot.
local function show_record(slot, record, written)
  local new
  for _, name in ipairs(record.names) do
    local changed, value = fields.show(within(slot, name, record.fields[name], written[name]))
    if changed then new = { name, value } end
  end
  return new
end

local function checkbox(slot)
  local value = slot.value
  if value == nil then value = slot.field.default end
  return ui.checkbox("##" .. slot.id, value), not value
end

--- For one whose default depends on other fields, so that it can be set either way.
local function boolean_combo(slot, width)
  local chosen =
    widgets.combo(slot.id, slot.value == nil and UNSET or tostring(slot.value), { UNSET, "true", "false" }, width)
  if chosen == UNSET then return true, nil end
  return chosen ~= nil, chosen == "true"
end

function KINDS.boolean(slot)
  return rows.row(slot, slot.label == "two_sided" and boolean_combo or checkbox)
end

local function option_combo(slot, width)
  local options = slot.field.default and slot.field.options or { UNSET, table.unpack(slot.field.options) }
  local chosen = widgets.combo(slot.id, tostring(slot.value or slot.field.default or UNSET), options, width)
  return chosen ~= nil, chosen ~= UNSET and chosen or nil
end

function KINDS.option(slot)
  return rows.row(slot, option_combo)
end

local function text_box(slot, width)
  local value = kind_of(slot.value) == "table" and slot.value.file or slot.value
  if called(value) then value = value.arguments[1] end
  local text = widgets.text(slot.id, type(value) == "string" and value or nil, width, NONE)
  return text ~= nil, text ~= "" and text or nil
end

local function as_forms(names)
  for index, name in ipairs(names) do
    names[index] = { name, name }
  end
  return names
end

local function emitter_forms(slot)
  return as_forms(slot.editor:other_emitter_names())
end

local function file_forms(slot)
  return as_forms(examples.files(slot.editor, slot.field))
end

function KINDS.string(slot)
  return rows.row(slot, text_box, slot.label == "emit" and emitter_forms or nil)
end

function KINDS.path(slot)
  local changed, value = rows.row(slot, text_box, file_forms)
  local path = called(slot.value) == "field" and slot.value.arguments[1] or slot.value
  if type(path) == "string" and path:lower():find("%.fga$") then brush(slot, path) end
  return changed, value
end

local function mesh_forms(slot)
  local forms = slot.field.kind == "mesh or path" and file_forms(slot) or {}
  for _, name in ipairs(collections.sorted_keys(built_in_meshes)) do
    forms[#forms + 1] = { "Built-in " .. name, call("mesh." .. name, {}) }
  end
  return forms
end

local function show_mesh(slot)
  local name = (called(slot.value) or ""):match("^mesh%.(.*)")
  if not built_in_meshes[name] then return rows.row(slot, text_box, mesh_forms) end
  local changed, value = rows.row(slot, function(_, width)
    widgets.caption(name, width)
  end, mesh_forms)
  local written = slot.value.arguments[1] or {}
  local new = kind_of(written) == "table" and show_record(slot, built_in_meshes[name], written)
  if new then return true, call(slot.value.name, with(written, new[1], new[2])) end
  return changed, value
end

KINDS["function"] = function(slot)
  return rows.row(slot, function(_, width)
    widgets.caption("none: write it in the file", width)
  end)
end

local function add_curve(slot, width)
  if add_button(slot, width) then return true, curves.forms(slot)[1][2] end
end

function KINDS.curve(slot)
  local name = called(slot.value)
  local written = name and slot.value.arguments[1] or {}
  if kind_of(written) == "code" then
    slot.value = written
    return rows.row(slot, rows.computed)
  end
  if kind_of(written) ~= "table" or name ~= "wave" and written[1] == nil then
    return rows.row(slot, add_curve, curves.forms)
  end
  if name ~= "wave" then return curves.show(slot) end
  local changed, value = rows.row(slot, nil, curves.forms)
  curves.plot_wave(slot, written)
  local new = show_record(slot, WAVE, written)
  if new then return true, call(name, with(written, new[1], new[2])) end
  return changed, value
end

function KINDS.rotation(slot)
  if kind_of(slot.value) == "table" then
    slot.field = field_types.vector4 { help = slot.field.help }
    return values.show(slot)
  end
  if called(slot.value) ~= "rotation" then return rows.row(slot, add_example) end
  return values.show(slot)
end

KINDS["effect or path"] = function(slot)
  if called(slot.value) ~= "effect" then return rows.row(slot, text_box, file_forms) end
  slot.value = Document.code(slot.node.text)
  return rows.row(slot, rows.computed)
end

local function module_names(registry)
  local names = {}
  for index, module in ipairs(examples.REGISTRIES[registry].order) do
    names[index] = module.name
  end
  return names
end

local function module_combo(slot, width, shown, registry)
  local chosen = widgets.combo(slot.id, shown, function()
    return module_names(registry)
  end, width)
  return chosen and chosen ~= shown and examples.module(slot.editor, registry, chosen) or nil
end

local function show_module(slot)
  local registry = examples.REGISTRIES[slot.field.kind]
  local module = registry.modules[(called(slot.value) or ""):match("%.(.*)")]
  if module then slot.field = setmetatable({ help = module.help }, { __index = slot.field }) end
  local changed, value = rows.row(slot, function(_, width)
    local new =
      module_combo(slot, width, module and module.name or slot.value and "unknown" or "point", slot.field.kind)
    return new ~= nil, new
  end)
  local new = module and show_record(slot, module.record, modules.fields(module, slot.value))
  if module and new then return true, modules.with(module, slot.value, new[1], new[2]) end
  return changed, value
end

--- The name that is being typed for a new param, attribute or texture.
local new_name = ""

---@param choices [string, any][] each a button and the value that it adds
local function ask_for_value(slot, choices)
  local id, new = slot.id .. " new", nil
  if not ui.begin_popup(id) then return nil end
  ui.item_width(3 * 70 + 2 * theme.GAP)
  new_name = select(2, ui.input("##name", new_name, "Its name"))
  test_hooks.note("new name")
  for index, entry in ipairs(choices) do
    if index > 1 then ui.same_line() end
    if widgets.button(entry[1], nil, new_name == "" or slot.value and slot.value[new_name] ~= nil, 70) then
      new, new_name = with(slot.value, new_name, entry[2] or examples.of(slot.editor, IMAGE)), ""
      ui.close_popup()
    end
  end
  ui.end_popup()
  return new
end

--- A type for a value that the user has named.
---@param value any
---@return mote.Type
function fields.like(value)
  value = values.sample(value)
  if type(value) == "boolean" then return field_types.boolean {} end
  local is_color = type(value) == "string"
    or called(value) == "color"
    or called(value) == "hsv"
    or type(value) == "table" and (value.r or value[4])
  return is_color and COLOR or type(value) == "table" and VECTOR or NUMBER
end

--- Params, attributes and textures, whose names are the user's.
local function show_named(slot)
  local are_textures = slot.label == "textures"
  local changed, value = rows.row(slot, function(_, width)
    if add_button(slot, width) then ui.open_popup(slot.id .. " new") end
  end)
  local names = {}
  for name in pairs(kind_of(slot.value) == "table" and slot.value or {}) do
    names[#names + 1] = type(name) == "string" and name or nil
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local field = are_textures and IMAGE or fields.like(slot.value[name])
    local is_new, new = fields.show(within(slot, name, field, slot.value[name]))
    if is_new then
      changed, value = true, with(slot.value, name, new)
    end
  end
  local added = ask_for_value(slot, are_textures and NEW_TEXTURES or NEW_VALUES)
  if added then return true, added end
  return changed, value
end

function KINDS.table(slot)
  if not slot.field.record then return show_named(slot) end
  local written = slot.value == true and {} or slot.value
  if kind_of(written) ~= "table" then return rows.row(slot, add_example) end
  local changed, value = rows.row(slot)
  local new = show_record(slot, slot.field.record, written)
  if new then return true, with(written, new[1], new[2]) end
  return changed, value
end

function KINDS.list(slot)
  local item, items = slot.field.item, kind_of(slot.value) == "table" and slot.value or {}
  ---@cast item mote.Type
  local is_single = items[1] == nil and next(items) ~= nil
  if is_single then items = { items } end
  local changed, value = rows.row(slot, function(_, width)
    local new
    if examples.REGISTRIES[item.kind] then
      new = module_combo(slot, width, "+ Add", item.kind)
    else
      new = add_button(slot, width) and examples.of(slot.editor, item)
    end
    return new, new and with(items, #items + 1, new)
  end)
  for index, written in ipairs(items) do
    local inner =
      within(slot, index, item, written, (examples.REGISTRIES[item.kind] and item.kind .. " " or "#") .. index)
    inner.is_item, inner.node = true, is_single and slot.node or inner.node
    local is_new, new = fields.show(inner)
    if is_new then
      changed, value = true, with(items, index, new)
      if is_single or value[1] == nil then value = value[1] end
    end
  end
  return changed, value
end

KINDS.gradient, KINDS["field or path"] = KINDS.curve, KINDS.path
KINDS["mesh or path"], KINDS["mesh or name"] = show_mesh, show_mesh
KINDS["table or boolean"], KINDS["table, or list"] = KINDS.table, KINDS.list
for registry in pairs(examples.REGISTRIES) do
  KINDS[registry] = show_module
end

--- A kind that is not known here is taken for a number, a vector or a colour.
---@param slot mote.Slot
---@return boolean? changed
---@return any value nil to leave it out of the file
function fields.show(slot)
  if kind_of(slot.value) == "code" then return rows.row(slot, rows.computed) end
  local is_curve = called(slot.value) == "curve" or called(slot.value) == "wave"
  if slot.field.takes_curve and (is_curve or slot.value == nil) then return KINDS.curve(slot) end
  return (KINDS[slot.field.kind] or values.show)(slot)
end

return fields
