--- `mote.target`: an offscreen colour and depth buffer to draw into.
local arguments = require("bindings.lua.mote.arguments")
local core = require("bindings.lua.core")
local field = require("runtime.effect.field")
local image = require("bindings.lua.mote.image")

local target = {}

local OPTIONS = field.record {
  { "width", image.side() },
  { "height", image.side() },
  { "format", field.option { options = { "rgba32f", "rgba16f", "rgba8" }, default = "rgba32f" } },
}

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

--- It waits for the GPU.
---@return mote.Image
function Target:image()
  return image.wrap(self._core:image())
end

--- Frees its memory now, and not when it is collected.
function Target:destroy()
  self._core:destroy()
end

target.FIELD = arguments.object(arguments.seal(Target, "mote.target"))

---@param options { width: integer, height: integer, format: string? }
---@return mote.Target
function target.new(options)
  local checked = field.options("mote.target", OPTIONS, options)
  local made = core.target(checked.width, checked.height, checked.format)
  return setmetatable({ width = checked.width, height = checked.height, _core = made }, Target)
end

return target
