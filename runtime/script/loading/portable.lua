--- A definition as it was written, with its paths made whole, since they are about to leave the script that they are
--- relative to.
local collections = require("runtime.base.collections")
local mounts = require("runtime.script.loading.mounts")
local nested = require("runtime.effect.schema.nested")
local paths = require("runtime.script.loading.paths")
local textures = require("runtime.effect.textures")

local function copy_of(original)
  return setmetatable(collections.copy(original), getmetatable(original))
end

---@param effect mote.Effect
---@param script? string for the paths whose own script is not known
---@return table written
---@return table<string, true> paths
return function(effect, script)
  local written, whole = copy_of(effect.source), {}
  --- A mounted file's name means the same in any script.
  local function make_whole(path, name)
    if name and mounts.missing(name, path) then return name end
    whole[paths.whole(path)] = true
    return paths.whole(path)
  end
  written.emitters, written.params = {}, written.params or {}
  for index, emitter in ipairs(effect.emitters) do
    local copy, mesh = copy_of(effect.written[index]), emitter.mesh
    textures.replace_paths(emitter, copy, function(use)
      return make_whole(paths.beside(use.script or script, use.path), use.path)
    end)
    if mesh and mesh.path then
      local place = mesh.written_at
      copy.mesh = make_whole(paths.locate(place and place.on_disk and place.file or script, mesh.path), mesh.path)
    end
    written.emitters[index] = copy
  end
  written.effects = {}
  for index, entry in ipairs(effect.effects) do
    local copy, source = copy_of(entry.written), entry.effect
    if type(source) == "string" and not nested.is_mounted(source) then
      copy.effect = make_whole(paths.beside(entry.script or script, source))
    end
    written.effects[index], copy.params = copy, copy.params or {}
  end
  return written, whole
end
