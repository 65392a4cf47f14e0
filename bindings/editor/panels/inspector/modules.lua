--- Reads and changes the fields of a shape, a force or a collider, one of which may be written with no name, as in
--- `drag(1)` and `gravity { 0, -9.8, 0 }`.
local Document = require("bindings.editor.document")
local rows = require("bindings.editor.panels.inspector.rows")

local modules = {}

local function is_whole(module, written)
  return #written == 1 and (type(written[1]) == "table" or module.record.fields[module.bare].size == 1)
end

--- Its fields by name.
---@param module mote.Module
---@param call mote.document.Call
---@return table
function modules.fields(module, call)
  local written = call.arguments[1]
  if written == nil then return {} end
  if Document.kind(written) ~= "table" or written.x ~= nil then
    if module.bare then return { [module.bare] = written } end
    return setmetatable({}, {
      __index = function()
        return written
      end,
    })
  end
  if not module.bare or written[1] == nil then return written end
  return rows.with(written, module.bare, is_whole(module, written) and written[1] or { table.unpack(written) })
end

--- The call with one field changed, and the rest written as they were.
---@param module mote.Module
---@param call mote.document.Call
---@param name string
---@param value any
---@return mote.document.Call
function modules.with(module, call, name, value)
  local written = call.arguments[1]
  if written ~= nil and (Document.kind(written) ~= "table" or written.x ~= nil) then
    if name == module.bare and value ~= nil then return Document.call(call.name, value) end
    written = { [module.bare] = written }
  end
  if name ~= module.bare or not written or written[1] == nil then
    return Document.call(call.name, rows.with(written, name, value))
  end
  local is_list = Document.kind(value) == "table" and not is_whole(module, written)
  local made = is_list and { table.unpack(value) } or { value }
  for key, part in pairs(written) do
    if type(key) == "string" then made[key] = part end
  end
  return Document.call(call.name, made)
end

return modules
