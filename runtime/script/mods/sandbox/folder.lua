--- Keeps a mod's reading within its own folder.
local errors = require("runtime.base.errors")
local mounts = require("runtime.script.loading.mounts")
local path_rules = require("runtime.script.loading.path_rules")
local paths = require("runtime.script.loading.paths")
local types = require("runtime.effect.schema.types")
local vfs = require("runtime.script.loading.vfs")

local folder = {}

local LONGEST_PATH = 4096

local OUTSIDE = "is outside this mod's folder, and a mod reads only its own"

local TOO_EARLY = " (mods are not on yet while mod.lua runs: name a mod's file in on_load, or in an effect's script)"

--- The host takes a path apart with no look at the budget, so a mod's may not be long.
---@param written string
function folder.check_length(written)
  if #written > LONGEST_PATH then errors.raise("a path or a module's name has at most %d bytes", LONGEST_PATH) end
end

--- Whether a path is under a mod's folder, as it is spelt.
---@param mod mote.Mod
---@param path string
---@return boolean
function folder.holds(mod, path)
  return paths.within(mod.folder, path) ~= nil
end

--- A path from the mod's folder. Nil if its spelling leads outside, which on Windows it also does to a device or a
--- stream. No such path is opened.
---@param mod mote.Mod
---@param path string
---@return string? relative
---@return string? problem with a path that is under the folder
local function from_folder(mod, path)
  local relative = paths.within(mod.folder, path)
  local problem = relative and paths.rules.is_windows and path_rules.unportable(relative) or nil
  return not problem and relative or nil, problem
end

--- The same path with no `..`, which a link could otherwise turn another way. Nil if it leads outside, by its spelling
--- or by a link.
---@param mod mote.Mod
---@param path string
---@return string?
function folder.inside(mod, path)
  local relative = from_folder(mod, path)
  if not relative then return nil end
  path = mod.folder .. "/" .. relative
  local real, root = vfs.real_path(path), vfs.real_path(mod.folder)
  return (not real or root and real:sub(1, #root + 1) == root .. "/") and path or nil
end

--- A path that the mod's running code has passed: beside that script, or else in the mod's top folder.
---@param mod mote.Mod
---@param written string
---@return string
function folder.resolve(mod, written)
  folder.check_length(written)
  local caller = errors.callers(1)[1]
  local script = caller and folder.holds(mod, caller.file) and caller.file or mod.path
  local near = folder.inside(mod, paths.beside(script, written))
  local top = folder.inside(mod, paths.beside(mod.path, written))
  if near and not vfs.stat(near) and top and vfs.stat(top) then return top end
  if near then return near end
  local _, problem = from_folder(mod, paths.beside(script, written))
  return errors.raise("%s %s", errors.show(written), problem or OUTSIDE)
end

--- The same for a texture, a mesh or a field, which may also have a name such as "base:textures/fire.png".
---@param mod mote.Mod
---@param written string
---@return string
function folder.resolve_file(mod, written)
  folder.check_length(written)
  local own = folder.inside(mod, paths.beside(mod.path, written)) or ""
  local path, reason = mounts.find_file(mod.world, written, own)
  if path then return path == own and folder.resolve(mod, written) or path end
  mod.awaited_mount = mounts.missing(written, own)
  local is_too_early = not (mod.is_on or mod.world._mounts[written:match("^[^:]*")])
  return errors.raise("%s%s", reason, is_too_early and TOO_EARLY or "")
end

local function restore(outer, ok, ...)
  types.confine = outer
  if not ok then error(..., 0) end
  return ...
end

--- Runs one of mote's checks, in which each path must be the mod's own and is made whole.
---@param mod mote.Mod
---@param trusted? table<string, true> whole paths that it may pass on, since it was given them
---@param check function
function folder.confine(mod, trusted, check, ...)
  local outer = types.confine
  function types.confine(written)
    return trusted and trusted[written] and written or paths.whole(folder.resolve_file(mod, written))
  end
  return restore(outer, pcall(check, ...))
end

return folder
