--- Puts a file on show, whether it is an effect or a scene, for `mote run` and `mote render`.
local framing = require("bindings.viewer.framing")
local prop = require("runtime.script.prop")

---@class mote.Show
---@field scene? mote.Scene
---@field effect? mote.Instance
---@field camera? mote.Camera for an effect; a scene has its own
---@field blend_space? "linear"|"srgb" that an effect asks for

--- It raises if the file does not load.
---@param world mote.World
---@param path string
---@param size { width: integer, height: integer }
---@param span? mote.Span all that the camera must hold
---@return mote.Show
return function(world, path, size, span)
  if world:preload(path) == "scene" then return { scene = world:play(path, size) } end
  local effect = world:spawn(path)
  local asset = effect._behaviour.asset
  return {
    effect = effect,
    camera = framing(asset, size.width / size.height, prop.boxes(world), span),
    blend_space = asset.current.value.blend_space,
  }
end
