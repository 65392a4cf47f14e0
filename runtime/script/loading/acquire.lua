--- Finds or loads the asset that a call names, and raises if there can be none.
local Asset = require("runtime.script.loading.asset")
local errors = require("runtime.base.errors")
local missing_files = require("runtime.script.loading.missing_files")
local preloading = require("runtime.script.loading.preloading")

---@param world mote.World
---@param call string
---@param source any a path that has been resolved, or a definition
---@param needed? "effect"|"scene"
---@param in_background? boolean it only starts the load, and gives nothing
---@return mote.Asset
return function(world, call, source, needed, in_background)
  if type(source) ~= "string" and not Asset.kind_of(source) then
    local format = "%s: needs a file's path or a mote.%s { ... }, not %s"
    errors.raise(format, call, needed or "effect", errors.show(source))
  end
  if in_background then
    return preloading.start(world, source) --[[@as any]]
  end
  preloading.finish(world, source)
  if type(source) ~= "string" then world._unused:free_if_outdated(world._assets[source]) end
  local asset, failure, versions = Asset.acquire(world, source)
  if not asset then
    ---@cast failure mote.Error
    if type(source) == "string" then missing_files.note(world, source, assert(versions)) end
    errors.raise_at(failure.line == 0 and errors.callers(1)[1] or nil, tostring(failure))
  end
  ---@cast asset mote.Asset
  local kind = Asset.kind_of(asset.current.value)
  if kind ~= (needed or kind) then
    asset:unload_if_idle()
    errors.raise("%s: this is %s", call, kind == "scene" and "a scene: use world:play" or "an effect: use world:spawn")
  end
  world._unused:take_up(asset)
  return asset
end
