--- The fields of one of an effect's `effects`.
local Document = require("bindings.editor.document")
local ENTRY = require("runtime.effect.schema.nested").ENTRY
local collections = require("runtime.base.collections")
local colors = require("bindings.editor.panels.inspector.colors")
local fields = require("bindings.editor.panels.inspector.fields")
local per_instance = require("runtime.effect.schema.values").per_instance
local rows = require("bindings.editor.panels.inspector.rows")
local types = require("runtime.effect.schema.types")
local widgets = require("bindings.editor.ui.widgets")

--- Its default is the nested effect's own.
---@param param mote.ParamDefinition
---@return mote.Type
local function field_of(param)
  local numbers = param.numbers
  if param.kind == "number" then return per_instance(types.number { default = numbers[1] }) end
  if param.kind == "color" then return per_instance(types.color { default = colors.hex(numbers) }) end
  return per_instance(types.vector { default = { table.unpack(numbers, 1, param.is_vec2 and 2 or 3) } })
end

--- A row for each param that the nested effect has, and for any other that the file gives it.
---@param slot mote.Slot
---@param params table<string, mote.ParamDefinition>
local function show_params(slot, params)
  local written, names = Document.kind(slot.value) == "table" and slot.value or {}, collections.copy(params)
  for name in pairs(written) do
    if type(name) == "string" then names[name] = true end
  end
  local changed, value = rows.row(slot, function(_, width)
    widgets.caption(next(names) and "" or "it has none", width)
  end)
  for _, name in ipairs(collections.sorted_keys(names)) do
    local field = params[name] and field_of(params[name]) or fields.like(written[name])
    local is_new, new = fields.show(rows.within(slot, name, field, written[name]))
    if is_new then
      changed, value = true, rows.with(written, name, new)
    end
  end
  return changed, value and next(value) and value or nil
end

---@param editor mote.Editor
---@param index integer
---@param node mote.document.Node a table
return function(editor, index, node)
  local _, nested = editor:playing_entry(index)
  for _, name in ipairs(ENTRY.names) do
    local field, child = ENTRY.fields[name], node.children[name]
    local slot = { editor = editor, field = field, label = name, id = ("effects.%d.%s"):format(index, name), depth = 0 }
    slot.node, slot.value, slot.is_needed = child, child and child.value, field.required
    local changed, value
    if name == "params" and Document.kind(slot.value) ~= "code" then
      changed, value = show_params(slot, nested and nested.params or {})
    else
      changed, value = fields.show(slot)
    end
    if changed and (value ~= nil or not field.required) then editor:set({ "effects", index, name }, value) end
  end
end
