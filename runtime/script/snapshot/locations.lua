--- The files that a snapshot names. Each also has its place in a mount, or beside the script that saved, so a game can
--- be moved.
local collections = require("runtime.base.collections")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local locations = {}

---@class mote.Location
---@field path string as the world had it
---@field near? string from the folder of the script that called `save`, if it is in there
---@field mount? string the name of the innermost mount that it is in
---@field within? string from that mount's folder
---@field stock? string the same, as format 1 has it for the stock effects alone

--- Gives a function that locates a path. It must be made in the call to `save`, whose caller it looks for.
---@param world mote.World
---@return fun(path: string): mote.Location
function locations.locator(world)
  local folder, names = paths.from_caller("."), collections.sorted_keys(world._mounts)
  return function(path)
    local location = { path = path, near = paths.within(folder, path) }
    for _, name in ipairs(names) do
      local rest = paths.within(world._mounts[name], path)
      if rest and (not location.within or #rest < #location.within) then
        location.mount, location.within = name, rest
      end
    end
    return location
  end
end

--- The file in the mount of that name, or else a path that the world has loaded, or else one beside the script that
--- called `restore`, or else the saved one.
---@param world mote.World
---@param location mote.Location
---@return string
function locations.find(world, location)
  local folder, rest =
    world._mounts[location.stock and "mote" or location.mount or false], location.stock or location.within
  local mounted = folder and rest and paths.tidy(folder .. "/" .. rest)
  if mounted and (world._assets[paths.identity(mounted)] or vfs.stat(mounted)) then return mounted end
  local near = location.near and paths.from_caller(location.near)
  if world._assets[paths.identity(location.path)] or not (near and vfs.stat(near)) then return location.path end
  return near
end

return locations
