--- Fields and meshes for what is not an effect: props, and a world's own forces and colliders.
local SharedResource = require("runtime.script.loading.shared_resource")
local errors = require("runtime.base.errors")

local resources = {}

local NONE = {}

--- Keeps a resource in the asset buffer. Its asset index never changes, and its other fields follow its file.
---@class mote.ResourceReference
---@field asset_index integer
---@field triangles? integer of a surface
---@field resolution? integer[] of a field or of distances: three counts of cells
---@field low number[] the least corner of a surface, of a grid of distances, or of an .fga's bounds
---@field high number[] the greatest
---@field package shared_resource? mote.SharedResource
---@field package on_change? fun(reference: mote.ResourceReference)
local ResourceReference = {}
ResourceReference.__index = ResourceReference

function ResourceReference:follow()
  local shared_resource = self.shared_resource
  if not shared_resource then return end
  local size, bounds = { shared_resource.numbers:size() }, { shared_resource.numbers:bounds() }
  self.asset_index, self.low, self.high =
    shared_resource.asset_index, table.move(bounds, 1, 3, 1, {}), table.move(bounds, 4, 6, 1, {})
  if shared_resource.form == "surface" then
    self.triangles = size[1]
  else
    self.resolution = size
  end
  if self.on_change then self.on_change(self) end
end

--- For one that was read from a file.
---@return string
function ResourceReference:path()
  return self.shared_resource.file.path
end

--- It may be called again, and after the world has been destroyed.
function ResourceReference:release()
  local shared_resource = self.shared_resource
  if not shared_resource then return end
  for index = #shared_resource.references, 1, -1 do
    if shared_resource.references[index] == self then table.remove(shared_resource.references, index) end
  end
  self.shared_resource = nil
  shared_resource:release()
end

--- It raises if the resource cannot be loaded.
---@param world mote.World
---@param resource mote.Resource
---@param on_change? fun(reference: mote.ResourceReference) called after its file is reloaded, but not for a `set`
---@return mote.ResourceReference
function resources.reference(world, resource, on_change)
  local shared_resource = SharedResource.claim(world, resource, nil, world._payer)
  local failure = shared_resource:upload()
  if failure then
    shared_resource:release()
    errors.raise("%s", tostring(failure))
  end
  local reference = setmetatable({ shared_resource = shared_resource }, ResourceReference)
  reference:follow()
  reference.on_change, shared_resource.references[#shared_resource.references + 1] = on_change, reference
  return reference
end

--- Call before each update and each draw.
---@param world mote.World
---@param is_for_update? boolean
function resources.flush(world, is_for_update)
  for _, shared_resource in pairs(not world._destroyed and world._shared_resources or NONE) do
    shared_resource:flush(is_for_update)
  end
end

--- An effect that is still compiling will bring the file in with it.
local function is_awaited(world, file)
  for _, asset in pairs(world._assets) do
    if asset.pending and asset.pending.draft.versions[file] then return true end
  end
  return false
end

local function by_asset_index(a, b)
  return a.asset_index < b.asset_index
end

--- Reloads the held files that have changed. One that is broken stays as it was, with an error.
---@param world mote.World
---@return mote.File[] reloaded
function resources.reload(world)
  local due, reloaded = {}, {}
  for _, shared_resource in pairs(world._shared_resources or NONE) do
    local file = shared_resource.references[1] and shared_resource.file
    local has_changed = file and file.version ~= shared_resource.version and file.version ~= shared_resource.refused
    if has_changed and not is_awaited(world, file) then due[#due + 1] = shared_resource end
  end
  table.sort(due, by_asset_index)
  for _, shared_resource in ipairs(due) do
    -- A listener for errors may have destroyed anything.
    if shared_resource.references[1] and not world._destroyed then
      local resource_version, failure = shared_resource:read()
      failure = failure or shared_resource:install(resource_version)
      if failure then
        shared_resource.refused = shared_resource.file.version
        shared_resource:report(failure)
      else
        reloaded[#reloaded + 1] = shared_resource.file
      end
    end
  end
  return reloaded
end

return resources
