--- Finds or loads the asset that a call names, and raises if there can be none.
local Asset = require("runtime.script.loading.asset")
local problem = require("runtime.base.errors")
local wanted = require("runtime.script.loading.missing_files")

---@param world mote.World
---@param call string
---@param source any a path that has been resolved, or a definition
---@param needed? "effect"|"scene"
---@return mote.Asset
return function(world, call, source, needed)
  if type(source) ~= "string" and not Asset.kind_of(source) then
    local format = "%s: needs a file's path or a mote.%s { ... }, not %s"
    problem.raise(format, call, needed or "effect", problem.show(source))
  end
  local asset, failure, versions = Asset.acquire(world, source)
  if not asset then
    ---@cast failure mote.Error
    if type(source) == "string" then wanted.note(world, source, assert(versions)) end
    problem.raise_at(failure.line == 0 and problem.callers(1)[1] or nil, tostring(failure))
  end
  ---@cast asset mote.Asset
  local kind = Asset.kind_of(asset.current.value)
  if kind ~= (needed or kind) then
    asset:unload_if_idle()
    problem.raise("%s: this is %s", call, kind == "scene" and "a scene: use world:play" or "an effect: use world:spawn")
  end
  return asset
end
