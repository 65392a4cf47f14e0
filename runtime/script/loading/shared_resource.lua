--- A field, a mesh or an image that has a place in a world's arena. All in the world that name it share one.
local field = require("runtime.script.grid")
local guarded = require("runtime.script.hooks.protected")
local paths = require("runtime.script.loading.paths")
local readers = require("runtime.script.loading.readers")
local resources = require("runtime.effect.schema.resources")

---@class mote.World
---@field _tenants? table<mote.Grid|string, mote.Tenant> by their field, or by their form and their file's identity

--- One version of a tenant's file, read and found sound.
---@class mote.Edition
---@field version integer
---@field content string
---@field numbers? mote.core.Resource nil if its field already had this content

---@class mote.Tenant
---@field world mote.World
---@field key mote.Grid|string
---@field grid? mote.Grid
---@field file? mote.File
---@field form? mote.ResourceForm
---@field version integer of the file, as it is in the arena
---@field refused? integer the version that a reload last failed on
---@field numbers? mote.core.Resource what is in the arena
---@field too_large? mote.core.Resource cells that a flush has found no room for
---@field place? integer
---@field users integer
---@field holds mote.Hold[]
local Tenant = {}
Tenant.__index = Tenant

--- Finds it in the world, or enters it there with no place yet. Each claim needs a `release`.
---@param world mote.World
---@param resource mote.Resource
---@param script? string what its path is relative to, if it was not written in a file
---@return mote.Tenant
function Tenant.claim(world, resource, script)
  local grid, place = resource.grid, resource.written_at
  local path = grid and grid._path
    or resource.path and paths.locate(place and place.on_disk and place.file or script, resource.path)
  local key = grid or resource.form .. " " .. paths.identity(assert(path))
  world._tenants = world._tenants or {}
  local self = world._tenants[key]
    or setmetatable({ world = world, key = key, grid = grid, version = 0, users = 0, holds = {} }, Tenant)
  if path then
    self.file, self.form = world._files:get(path), resource.form or resources.form_of(path)
  end
  world._tenants[key], self.users = self, self.users + 1
  return self
end

--- Replaces its error in the world's list, where it stands as an asset does.
---@param failure? mote.Error
function Tenant:report(failure)
  local owner = self --[[@as mote.Asset]]
  self.world._log:forget_load_errors(owner)
  if failure then self.world._log:add(failure, owner, true) end
end

function Tenant:release()
  self.users = self.users - 1
  if self.users > 0 then return end
  self.world._tenants[self.key] = nil
  self:report(nil)
  if self.place and not self.world._destroyed then self.world._core:arena_remove(self.place) end
end

--- Reads its file, if that has changed. Nothing that is playing changes.
---@return mote.Edition?
---@return mote.Error?
function Tenant:read()
  local file = self.file
  if not file or file.version == self.version then return nil end
  local edition = { version = file.version, content = file.content }
  if self.grid and self.grid._content == file.content then return edition end
  local numbers, failure = readers.read(file, self.form)
  edition.numbers = numbers
  return numbers and edition, failure
end

---@private
---@param numbers mote.core.Resource
---@return mote.Error?
function Tenant:put(numbers)
  if numbers == self.numbers then return nil end
  local place, reason = self.world._core:arena_put(self.place, numbers)
  if not place then return guarded.error(self.file and self.file.path or "mote.field", 0, reason) end
  self.place, self.numbers = place, numbers
  for _, hold in ipairs { table.unpack(self.holds) } do
    hold:follow()
  end
end

--- Puts an edition in the arena, unless a later one is there. With none, it puts its field as that is.
---@param edition? mote.Edition
---@return mote.Error?
function Tenant:install(edition)
  local grid, failure = self.grid, nil
  if edition and edition.version <= self.version then return nil end
  if grid and edition and edition.numbers and grid._content ~= edition.content then
    failure = field.refill(grid, edition.content, edition.numbers)
  end
  local numbers = grid and grid._cells or edition and edition.numbers
  failure = failure or numbers and self:put(numbers)
  if failure or not edition then return failure end
  self.version, self.refused = edition.version, nil
  self:report(nil)
end

--- Gives it a place, if it has none. A field needs no file for that: one that is broken is for a reload to report.
---@return mote.Error?
function Tenant:move_in()
  if self.place then return nil end
  local edition, failure = self:read()
  return not self.grid and failure or self:install(edition)
end

--- Sends what `set` has changed, and the cells that another world has reloaded.
function Tenant:flush()
  if not (self.grid and self.place) then return end
  local cells = self.grid._cells
  if cells == self.numbers then return self.world._core:arena_send_edits(self.place, cells) end
  if cells == self.too_large then return end
  local failure = self:put(cells)
  self.too_large = failure and cells
  self:report(failure)
end

return Tenant
