--- What a call's argument names: a mounted effect, a file beside the calling script, or else the value itself.
local mounts = require("runtime.script.loading.mounts")
local paths = require("runtime.script.loading.paths")
local types = require("runtime.effect.schema.types")

local PATH = types.path {}

---@param world mote.World
---@param call string
---@param source any
---@return any
return function(world, call, source)
  if type(source) ~= "string" then return source end
  local path = mounts.resolve(world, types.argument(call, "the path", PATH, source))
  if path then return path end
  path = paths.find(source)
  mounts.refuse_unknown(world, source, path)
  return path
end
