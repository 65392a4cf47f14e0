--- Makes fields and meshes from files, once for each version of a file.
local core = require("runtime.script.native.core")
local protected = require("runtime.script.hooks.protected")

local readers = {}

---@type table<mote.File, { version: integer, [mote.ResourceForm]: mote.core.Resource }>
local made = setmetatable({}, { __mode = "k" })

--- What it gives is shared, and must not be edited.
---@param file mote.File
---@param form mote.ResourceForm
---@return mote.core.Resource?
---@return mote.Error?
function readers.read(file, form)
  if not file.content then return nil, protected.error(file.path, 0, "cannot be read: " .. tostring(file.reason)) end
  if not made[file] or made[file].version ~= file.version then made[file] = { version = file.version } end
  local forms = made[file]
  if forms[form] then return forms[form] end
  local numbers, reason, line = core.read_resource(form, file.content)
  if not numbers then return nil, protected.error(file.path, line, reason) end
  forms[form] = numbers
  return numbers
end

return readers
