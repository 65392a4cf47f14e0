--- `mote.target`: an offscreen colour and depth buffer to draw into.
local arguments = require("runtime.script.arguments")
local core = require("runtime.script.native.core")
local image = require("runtime.script.image")
local post_process = require("runtime.script.post_process")
local types = require("runtime.effect.schema.types")

local target = {}

local OPTIONS = types.record {
  { "width", image.side() },
  { "height", image.side() },
  { "format", types.option { options = { "rgba32f", "rgba16f", "rgba8" }, default = "rgba32f" } },
}

target.BLEND_SPACE = types.option { options = { "linear", "srgb" }, default = "linear" }

local READING = post_process.record { { "blend_space", target.BLEND_SPACE } }

---@class mote.ImageOptions: mote.PostProcessOptions
---@field blend_space? "linear"|"srgb" where its transparent pixels will be mixed with what is behind them

---@class mote.Target
---@field width integer
---@field height integer
---@field _core mote.core.Target
local Target = {}

--- Clears depth too.
---@param color? mote.ColorLike opaque black by default
function Target:clear(color)
  self._core:clear(arguments.numbers("clear", "the colour", arguments.COLOR, color or "#000000"))
end

--- It waits for the GPU, and leaves the target as it is.
---@param options? mote.ImageOptions
---@return mote.Image
function Target:image(options)
  local checked = types.options("image", READING, options)
  return image.wrap(self._core:image(checked, checked.blend_space))
end

--- Frees its memory now, and not when it is collected.
function Target:destroy()
  self._core:destroy()
end

target.FIELD = arguments.object(arguments.define_class(Target, "mote.target"))

---@param options { width: integer, height: integer, format: string? }
---@param world? mote.World whose context it is to be in, if not the current one
---@return mote.Target
function target.beside(options, world)
  local checked = types.options("mote.target", OPTIONS, options)
  local made = core.target(world and world._core, checked.width, checked.height, checked.format)
  return setmetatable({ width = checked.width, height = checked.height, _core = made }, Target)
end

---@param options { width: integer, height: integer, format: string? }
---@return mote.Target
function target.new(options)
  return target.beside(options)
end

return target
