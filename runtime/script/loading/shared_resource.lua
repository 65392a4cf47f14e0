--- A shared resource is a field, a mesh or an image in a world's asset buffer. Everything in the world that names it
--- uses the same one.
local errors = require("runtime.base.errors")
local field = require("runtime.script.grid")
local mounts = require("runtime.script.loading.mounts")
local paths = require("runtime.script.loading.paths")
local poses = require("runtime.script.meshes.poses")
local protected = require("runtime.script.hooks.protected")
local readers = require("runtime.script.loading.readers")
local resources = require("runtime.effect.schema.resources")

--- The asset buffer has 4,096 places, and the game must always find some free.
local MOST_FOR_A_MOD, MOST_FOR_ALL_MODS = 512, 2048

---@class mote.World
---@field _shared_resources? table<mote.Grid|string, mote.SharedResource> by their field, or by their form and their mesh's address or their file's identity

--- One version of a shared resource's file, read and found sound.
---@class mote.ResourceVersion
---@field version integer
---@field content string
---@field numbers? mote.core.Resource nil if its field already had this content

---@class mote.SharedResource
---@field world mote.World
---@field key mote.Grid|string
---@field grid? mote.Grid
---@field mesh? mote.Mesh
---@field file? mote.File
---@field form? mote.ResourceForm
---@field version integer of the file, as it is in the asset buffer
---@field refused? integer the version that a reload last failed on
---@field numbers? mote.core.Resource what is in the asset buffer
---@field too_large? mote.core.Resource cells that a flush has found no room for
---@field pose? string the packed bones that its skinned mesh has there, or nil at rest
---@field previous_pose? string the same
---@field asset_index? integer
---@field payer? string the name of the mod that it was first claimed for
---@field users integer
---@field references mote.ResourceReference[]
local SharedResource = {}
SharedResource.__index = SharedResource

---@param resource mote.Resource
---@return string
local function find_file(world, resource, script)
  local place = resource.written_at
  local plain = paths.locate(place and place.on_disk and place.file or script, resource.path)
  local path, reason = mounts.find_file(world, resource.path, plain)
  if not path then errors.raise_at(place, assert(reason)) end
  return assert(path)
end

--- It raises if a mod may have no more.
---@param world mote.World
---@param payer string
---@param resource mote.Resource
local function check_room(world, payer, resource)
  local own, all = 0, 0
  for _, other in pairs(world._shared_resources) do
    own, all = own + (other.payer == payer and 1 or 0), all + (other.payer and 1 or 0)
  end
  if own < MOST_FOR_A_MOD and all < MOST_FOR_ALL_MODS then return end
  local message = ("a mod may have %d meshes and fields, and all mods %d"):format(MOST_FOR_A_MOD, MOST_FOR_ALL_MODS)
  errors.raise_at(resource.written_at or errors.callers(1)[1], message)
end

--- Finds the world's shared resource, or makes one that has no asset index yet. Each claim needs a `release`.
---@param world mote.World
---@param resource mote.Resource
---@param script? string what its path is relative to, if it was not written in a file
---@param payer? string the name of the mod that it is for
---@return mote.SharedResource
function SharedResource.claim(world, resource, script, payer)
  local grid = resource.grid
  local path = grid and grid._path or resource.path and find_file(world, resource, script)
  local key = grid or resource.form .. " " .. (path and paths.identity(path) or ("%p"):format(resource.mesh))
  world._shared_resources = world._shared_resources or {}
  if payer and not world._shared_resources[key] then check_room(world, payer, resource) end
  local self = world._shared_resources[key]
    or setmetatable({ world = world, key = key, grid = grid, version = 0, users = 0, references = {} }, SharedResource)
  self.payer = self.users == 0 and payer or self.payer
  self.mesh, self.form = resource.mesh, resource.form
  if self.mesh and self.mesh.bone_count > 0 then poses.track(world, self.mesh) end
  if path then
    self.file, self.form = world._files:get(path), resource.form or resources.form_of(path)
  end
  world._shared_resources[key], self.users = self, self.users + 1
  return self
end

--- Replaces its error in the world's list, where it stands as an asset does.
---@param failure? mote.Error
function SharedResource:report(failure)
  local owner = self --[[@as mote.Asset]]
  self.world._log:forget_load_errors(owner)
  if failure then self.world._log:add(failure, owner, true) end
end

function SharedResource:release()
  self.users = self.users - 1
  if self.users > 0 then return end
  self.world._shared_resources[self.key] = nil
  self:report(nil)
  if self.asset_index and not self.world._destroyed then self.world._core:asset_buffer_remove(self.asset_index) end
end

--- Reads its file, if that has changed. Nothing that is playing changes.
---@return mote.ResourceVersion?
---@return mote.Error?
function SharedResource:read()
  local file = self.file
  if not file or file.version == self.version then return nil end
  local resource_version = { version = file.version, content = file.content }
  if self.grid and self.grid._content == file.content then return resource_version end
  local numbers, failure = readers.read(file, self.form)
  resource_version.numbers = numbers
  return numbers and resource_version, failure
end

---@private
---@param numbers mote.core.Resource
---@return mote.Error?
function SharedResource:put(numbers)
  if numbers == self.numbers then return nil end
  local asset_index, reason = self.world._core:asset_buffer_put(self.asset_index, numbers)
  if not asset_index then
    return protected.error(self.file and self.file.path or self.mesh and "mote.mesh" or "mote.field", 0, reason)
  end
  self.asset_index, self.numbers = asset_index, numbers
  for _, reference in ipairs { table.unpack(self.references) } do
    reference:follow()
  end
end

--- Uploads a version to the asset buffer, unless a later one is there. With no version, it uploads the field as it is
--- now.
---@param resource_version? mote.ResourceVersion
---@return mote.Error?
function SharedResource:install(resource_version)
  local grid, failure = self.grid, nil
  if resource_version and resource_version.version <= self.version then return nil end
  if grid and resource_version and resource_version.numbers and grid._content ~= resource_version.content then
    failure = field.refill(grid, resource_version.content, resource_version.numbers)
  end
  local numbers = grid and grid._cells or resource_version and resource_version.numbers
  failure = failure or numbers and self:put(numbers)
  if failure or not resource_version then return failure end
  self.version, self.refused = resource_version.version, nil
  self:report(nil)
end

--- Uploads the resource, if it has no asset index yet. A field needs no file for that, so a broken file is left for a
--- reload to report.
---@return mote.Error?
function SharedResource:upload()
  if self.asset_index then return nil end
  if self.mesh then
    local numbers, failure = readers.read_mesh(self.mesh, self.form)
    -- A background load may have paused while another took the mesh up.
    return numbers and not self.asset_index and self:put(numbers) or failure
  end
  local resource_version, failure = self:read()
  return not self.grid and failure or self:install(resource_version)
end

--- Only births read the previous pose, so a draw can leave that as it is.
---@private
---@param is_for_update? boolean
function SharedResource:send_pose(is_for_update)
  local mesh = assert(self.mesh)
  local pose, previous = mesh._bones, poses.track(self.world, mesh).before
  previous = pose and (previous or pose)
  if pose == self.pose and (previous == self.previous_pose or not is_for_update) then return end
  local both = pose and previous .. pose or poses.AT_REST:rep(2 * mesh.bone_count)
  self.world._core:asset_buffer_pose(self.asset_index, self.numbers, both)
  self.pose, self.previous_pose = pose, previous
end

--- Sends what `set` or `set_bones` has changed, and the cells that another world has reloaded.
---@param is_for_update? boolean
function SharedResource:flush(is_for_update)
  if self.mesh and self.mesh.bone_count > 0 and self.asset_index then return self:send_pose(is_for_update) end
  if not (self.grid and self.asset_index) then return end
  local cells = self.grid._cells
  if cells == self.numbers then return self.world._core:asset_buffer_send_edits(self.asset_index, cells) end
  if cells == self.too_large then return end
  local failure = self:put(cells)
  self.too_large = failure and cells
  self:report(failure)
end

return SharedResource
