--- The behaviour of each instance, scene and mod in a snapshot, and whether it can go on from there.
local Loader = require("runtime.script.loading.loader")
local codes = require("runtime.script.snapshot.codes")
local mod_settings = require("runtime.script.mods.settings")
local protected = require("runtime.script.hooks.protected")
local scripts = require("runtime.script.snapshot.scripts")

local behaviours = {}

--- The fields of an instance or a scene that are not the script's to set.
local FIXED_FIELDS = { name = true, version = true, world = true, state = true, width = true, height = true }

local function is_scripts_field(key)
  return not (FIXED_FIELDS[key] or type(key) == "string" and key:find("^_"))
end

--- A number that changes with the code of its `on_start`. A mod's code is known only by its file and its settings.
---@param behaviour mote.Behaviour
---@return integer?
local function start_of(behaviour)
  local asset = behaviour.asset
  local mod = behaviour.is_mod and asset --[[@as mote.Mod]]
  if mod and mod.loading then return nil end
  if mod then return scripts.signature(assert(mod.manifest)) ~ mod_settings.signature(mod.handle.settings) end
  if asset.owner then return asset.path and scripts.signature(asset.current.script) or 0 end
  return codes.hash(behaviour:own_start())
end

--- The mods that have a hand in its `on_start`.
---@param behaviour mote.Behaviour
---@return string?
local function mods_of_start(behaviour)
  local edited, names = behaviour.asset.current.edited, {}
  for mod in pairs(behaviour.hooks.on_start ~= behaviour:own_start() and edited and edited.mods or {}) do
    names[#names + 1] = mod.name
  end
  table.sort(names)
  return names[1] and table.concat(names, ":")
end

---@param saving mote.Saving
---@param behaviour mote.Behaviour
---@return table
function behaviours.save(saving, behaviour)
  local fields = {}
  for key, value in pairs(behaviour.owner) do
    if is_scripts_field(key) then fields[key] = value end
  end
  local is_whole = behaviour.started
  for member in pairs(behaviour.scope and behaviour.scope.members or {}) do
    is_whole = is_whole and saving.numbers[member] ~= nil
  end
  return {
    clock = behaviour.clock,
    start = is_whole and start_of(behaviour) or nil,
    has_own_start = behaviour.has_own_start,
    start_mods = mods_of_start(behaviour),
    skipped = behaviour.skipped,
    has_updated = behaviour.updated_in == saving.world._updates or nil,
    has_spawned = behaviour.has_spawned,
    tasks_end_at = behaviour.tasks_end_at,
    skips_emits = behaviour.skips_emits,
    ends_at = behaviour.owner._ends_at,
    fields = next(fields) and saving.packer:add(fields, true),
  }
end

---@param behaviour mote.Behaviour
---@param saved table
---@param values mote.Unpacker
function behaviours.restore(behaviour, saved, values)
  local fields = values:value(saved.fields)
  behaviour.clock, behaviour.skipped, behaviour.skips_emits = saved.clock, saved.skipped, saved.skips_emits
  if saved.has_updated then behaviour.updated_in = behaviour.world._updates end
  behaviour.has_spawned, behaviour.tasks_end_at, behaviour.has_had_own_start =
    saved.has_spawned, saved.tasks_end_at, true
  behaviour.has_own_start, behaviour.owner._ends_at = saved.has_own_start, saved.ends_at
  for key, value in pairs(type(fields) == "table" and fields or {}) do
    if is_scripts_field(key) then behaviour.owner[key] = value end
  end
end

--- Whether it can go on from where it was, so that its `on_start` need not run again.
---@param restoring mote.Restoring
---@param behaviour mote.Behaviour
---@param values mote.Unpacker
---@return boolean
local function can_go_on(restoring, behaviour, values)
  local record = restoring.records[behaviour.owner]
  local saved, script = record.behaviour, behaviour.asset.current.script
  for _, each in ipairs(script and Loader.with_modules(script) or {}) do
    if restoring.incomplete[each] then return false end
  end
  return saved ~= nil
    and saved.start ~= nil
    and saved.start == start_of(behaviour)
    and not restoring.incomplete[record.number]
    and values:is_whole { record.state, saved.fields }
end

--- Programs written for snapshots that held no tasks start theirs again in `on_reload`. The restored ones then give way.
---@param behaviour mote.Behaviour
---@param restored mote.Owned[] its tasks and listeners
---@param has_lost boolean some of those could not be restored
local function call_on_reload(behaviour, restored, has_lost)
  local serial, started = behaviour.world._serial, {}
  behaviour:reload("restore")
  for member in pairs(behaviour.scope and behaviour.scope.members or {}) do
    if member._serial > serial then started[getmetatable(member)] = true end
  end
  for _, each in ipairs(not behaviour.world._destroyed and restored or {}) do
    if started[getmetatable(each)] then each:cancel() end
  end
  if has_lost and not (next(started) or behaviour.world._destroyed) then
    local written = debug.getinfo(behaviour.hooks.on_reload, "S")
    local message =
      'a task or a listener could not be restored: start it again here when the second argument is "restore"'
    behaviour.world._log:add(
      protected.error(behaviour.asset.path or written.short_src, written.linedefined, message),
      behaviour.asset
    )
  end
end

---@param behaviour mote.Behaviour
---@param goes_on boolean
---@param start_mods? string as `mods_of_start` was
local function tell(behaviour, goes_on, start_mods)
  if goes_on and start_mods ~= mods_of_start(behaviour) then return behaviour:renew(true) end
  if goes_on then return end
  local skipped_emits = behaviour.skips_emits
  behaviour.skips_emits = true
  behaviour:reload("restore")
  behaviour.skips_emits = skipped_emits
end

--- Runs whatever hook a restore calls for in each behaviour.
---@param restoring mote.Restoring
---@param all mote.Behaviour[]
---@param values mote.Unpacker
function behaviours.tell_all(restoring, all, values)
  local restored = {}
  for object in pairs(restoring.records) do
    local behaviour = object.cancel and object._behaviour
    if behaviour then
      restored[behaviour] = restored[behaviour] or {}
      table.insert(restored[behaviour], object)
    end
  end
  for _, behaviour in ipairs(all) do
    if behaviour.alive and not restoring.world._destroyed then
      local goes_on, saved = can_go_on(restoring, behaviour, values), restoring.records[behaviour.owner].behaviour
      restoring.going_on[behaviour] = goes_on
      if behaviour.hooks.on_reload then
        call_on_reload(behaviour, restored[behaviour] or {}, restoring.lost[behaviour])
      elseif not behaviour.is_mod then
        tell(behaviour, goes_on, saved and saved.start_mods)
      end
    end
  end
end

return behaviours
