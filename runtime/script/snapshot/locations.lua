--- The files that a snapshot names. Each also has its place beside the script that saved, so a game can be moved.
local core = require("runtime.script.native.core")
local paths = require("runtime.script.loading.paths")
local vfs = require("runtime.script.loading.vfs")

local locations = {}

---@class mote.Location
---@field path string as the world had it
---@field near? string from the folder of the script that called `save`, if it is in there
---@field stock? string from the folder of the stock effects, if it is in there

local function within(folder, path)
  return path:sub(1, #folder) == folder and path:sub(#folder + 1) or nil
end

---@param path string
---@return mote.Location
function locations.of(path)
  local folder, whole = paths.identity(paths.from_caller("x")):sub(1, -2), paths.identity(path)
  return { path = path, near = within(folder, whole), stock = core.stock and within(core.stock .. "/", whole) }
end

--- A path that the world has loaded, or else one in this installation or beside the script that called `restore`, or
--- else the saved one.
---@param world mote.World
---@param location mote.Location
---@return string
function locations.find(world, location)
  local stock = location.stock and core.stock and core.stock .. "/" .. location.stock
  local near = stock or location.near and paths.from_caller(location.near)
  if world._assets[paths.identity(location.path)] or not (near and vfs.stat(near)) then return location.path end
  return near
end

return locations
