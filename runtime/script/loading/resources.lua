--- Fields and meshes for what is not an effect: props, and a world's own forces and colliders.
local Tenant = require("runtime.script.loading.shared_resource")
local problem = require("runtime.base.errors")

local resources = {}

local NONE = {}

--- Keeps a resource in the arena. Its place never changes, and the rest follows its file.
---@class mote.Hold
---@field place integer
---@field triangles? integer of a surface
---@field resolution? integer[] of a field or of distances: three counts of cells
---@field low number[] the least corner of a surface, of a grid of distances, or of an .fga's bounds
---@field high number[] the greatest
---@field package tenant? mote.Tenant
---@field package on_change? fun(hold: mote.Hold)
local Hold = {}
Hold.__index = Hold

function Hold:follow()
  local tenant = self.tenant
  if not tenant then return end
  local size, bounds = { tenant.numbers:size() }, { tenant.numbers:bounds() }
  self.place, self.low, self.high = tenant.place, table.move(bounds, 1, 3, 1, {}), table.move(bounds, 4, 6, 1, {})
  if tenant.form == "surface" then
    self.triangles = size[1]
  else
    self.resolution = size
  end
  if self.on_change then self.on_change(self) end
end

--- For one that was read from a file.
---@return string
function Hold:path()
  return self.tenant.file.path
end

--- It may be called again, and after the world has been destroyed.
function Hold:release()
  local tenant = self.tenant
  if not tenant then return end
  for index = #tenant.holds, 1, -1 do
    if tenant.holds[index] == self then table.remove(tenant.holds, index) end
  end
  self.tenant = nil
  tenant:release()
end

--- It raises if the resource cannot be loaded.
---@param world mote.World
---@param resource mote.Resource
---@param on_change? fun(hold: mote.Hold) called after its file is reloaded, but not for a `set`
---@return mote.Hold
function resources.hold(world, resource, on_change)
  local tenant = Tenant.claim(world, resource)
  local failure = tenant:move_in()
  if failure then
    tenant:release()
    problem.raise("%s", tostring(failure))
  end
  local hold = setmetatable({ tenant = tenant }, Hold)
  hold:follow()
  hold.on_change, tenant.holds[#tenant.holds + 1] = on_change, hold
  return hold
end

--- Call before each update and each draw.
---@param world mote.World
function resources.flush(world)
  for _, tenant in pairs(not world._destroyed and world._tenants or NONE) do
    tenant:flush()
  end
end

--- An effect that is still compiling will bring the file in with it.
local function is_awaited(world, file)
  for _, asset in pairs(world._assets) do
    if asset.pending and asset.pending.draft.versions[file] then return true end
  end
  return false
end

local function by_place(a, b)
  return a.place < b.place
end

--- Reloads the held files that have changed. One that is broken stays as it was, with an error.
---@param world mote.World
---@return mote.File[] reloaded
function resources.reload(world)
  local due, reloaded = {}, {}
  for _, tenant in pairs(world._tenants or NONE) do
    local file = tenant.holds[1] and tenant.file
    local has_changed = file and file.version ~= tenant.version and file.version ~= tenant.refused
    if has_changed and not is_awaited(world, file) then due[#due + 1] = tenant end
  end
  table.sort(due, by_place)
  for _, tenant in ipairs(due) do
    -- A listener for errors may have destroyed anything.
    if tenant.holds[1] and not world._destroyed then
      local edition, failure = tenant:read()
      failure = failure or tenant:install(edition)
      if failure then
        tenant.refused = tenant.file.version
        tenant:report(failure)
      else
        reloaded[#reloaded + 1] = tenant.file
      end
    end
  end
  return reloaded
end

return resources
