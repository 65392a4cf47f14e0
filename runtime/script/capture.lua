--- `world:capture`: one picture, through a target of its own.
local arguments = require("runtime.script.arguments")
local camera = require("runtime.script.camera")
local groups = require("runtime.script.groups")
local image = require("runtime.script.image")
local post_process = require("runtime.script.post_process")
local runtime_errors = require("runtime.script.runtime_errors")
local target = require("runtime.script.target")
local types = require("runtime.effect.schema.types")

local CAPTURE = post_process.record {
  { "width", image.side(640) },
  { "height", image.side(360) },
  { "camera", camera.FIELD },
  { "background", arguments.COLOR },
  { "resolution", arguments.RESOLUTION },
  { "groups", groups.NAMES },
  { "layers", groups.LAYERS },
  { "blend_space", target.BLEND_SPACE },
}

---@class mote.CaptureOptions: mote.ImageOptions
---@field width? integer
---@field height? integer
---@field camera? mote.Camera|mote.MatrixCamera
---@field resolution? number
---@field groups? string[]
---@field layers? { from: number?, to: number? }
---@field background? mote.ColorLike

---@param world mote.World
---@param options? mote.CaptureOptions
---@return mote.Image
return function(world, options)
  local checked = types.options("capture", CAPTURE, options)
  groups.selection(world, "capture", checked)
  world:sync()
  local into = target.beside({ width = checked.width, height = checked.height }, world)
  local _ <close> = setmetatable({}, {
    __close = function()
      into:destroy()
    end,
  })
  into:clear(checked.background)
  local drawn = { resolution = checked.resolution, groups = checked.groups, layers = checked.layers }
  world:draw(checked.camera or camera.constructor(), into, drawn)
  runtime_errors.await(world)
  return image.wrap(into._core:image(checked, checked.blend_space))
end
