--- Puts a file on show, whether it is an effect or a scene, for `mote run` and `mote render`.
local Asset = require("bindings.lua.mote.asset")
local framing = require("bindings.cli.framing")

---@class mote.Show
---@field scene? mote.Scene
---@field effect? mote.Instance
---@field camera? mote.Camera for an effect; a scene has its own

--- It raises if the file does not load.
---@param world mote.World
---@param path string
---@param size { width: integer, height: integer }
---@return mote.Show
return function(world, path, size)
  if world:preload(path) == "scene" then return { scene = world:play(path, size) } end
  local asset = assert(Asset.acquire(world, path))
  local camera = framing(asset.current.plan.definition, size.width / size.height)
  return { effect = world:spawn(path), camera = camera }
end
