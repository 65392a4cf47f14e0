--- Makes fields and meshes from files, once for each version of a file.
local core = require("runtime.script.native.core")
local protected = require("runtime.script.hooks.protected")
local slices = require("runtime.base.slices")

local readers = {}

---@type table<mote.File, { version: integer, [mote.ResourceForm]: mote.core.Resource }>
local made = setmetatable({}, { __mode = "k" })

--- A background load leaves this to a worker thread, since a mesh's distances can take a second.
local function read(form, content)
  if not slices.timer() then return core.read_resource(form, content) end
  local reading = core.start_reading(form, content)
  while slices.timer() and not reading:is_done() do
    slices.pause(true)
  end
  return reading:finish()
end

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
  local numbers, reason, line = read(form, file.content)
  if not numbers then return nil, protected.error(file.path, line, reason) end
  forms[form] = numbers
  return numbers
end

--- The same for a mesh from memory. Its distances take 2 MB however small it is, so it does not keep them.
---@param mesh mote.Mesh
---@param form mote.ResourceForm
---@return mote.core.Resource?
---@return mote.Error?
function readers.read_mesh(mesh, form)
  if form == "surface" then return mesh._surface end
  local numbers, reason = read("packed distances", mesh._bytes)
  if not numbers then return nil, protected.error("mote.mesh", 0, reason) end
  return numbers
end

return readers
