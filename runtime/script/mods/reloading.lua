--- Hot reload of mod.lua and its modules. A mod's effects reload as any others do.
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local effects = require("runtime.script.mods.effects")

local reloading = {}

--- Runs the `on_load` of a mod that is on. It stays in its Lua state, and so keeps its `state`. If that fails, the last
--- one's work goes on.
---@param mod mote.Mod
---@param read mote.Manifest
---@return boolean succeeded
function reloading.start_again(mod, read)
  local manager, old_edits, old_current = mod.manager, mod.edits, mod.current
  local behaviour, finish_state = assert(mod.handle)._behaviour, mod.bridge:remember_state(mod.handle)
  mod.edits = {}
  mod:set_hooks(read, function()
    effects.try_edits(manager, mod)
  end)
  behaviour:reload("reload")
  finish_state(behaviour.cut_short == true)
  for _, edit in ipairs(old_edits) do
    manager:note_edit(edit)
  end
  if behaviour.cut_short then
    mod.edits, mod.current = old_edits, old_current
    return false
  end
  mod.manifest, mod.handle.version, manager.is_unsettled = read, read.version, true
  return mod.is_on == true
end

---@param manager mote.ModManager
---@param mod mote.Mod
---@return boolean reloaded
local function reload_running(manager, mod)
  local log, read, failure = manager.world._log, mod:read_manifest()
  if not mod.is_on then return false end
  log:forget_run_errors(mod)
  if read and read.name ~= mod.name then
    manager:take_leave(mod)
    mod:turn_off()
    return true
  end
  if read then return reloading.start_again(mod, read) end
  log:add(failure --[[@as mote.Error]], mod)
  return false
end

--- A mod that is off gets another try when one of its files changes. Call `settle` afterwards.
---@param manager mote.ModManager
---@return mote.File[] reloaded
function reloading.changed(manager)
  local reloaded = {}
  for _, mod in ipairs(manager.mods) do
    -- A hook or a patch may have required more since.
    if mod.script then Loader.versions(mod.script, mod.versions) end
    local changed = mod.is_wanted and not manager.world._destroyed and Files.changed(mod.versions) or {}
    if changed[1] and mod.loading then mod:turn_off() end
    if changed[1] and not mod.is_on then
      mod.failure, manager.is_unsettled = nil, true
    end
    if changed[1] and (not mod.is_on or reload_running(manager, mod)) then
      table.move(changed, 1, #changed, #reloaded + 1, reloaded)
    end
  end
  return reloaded
end

return reloading
