--- Applies one patch to a definition, and judges what that may cost.
local Account = require("runtime.script.mods.account")
local collections = require("runtime.base.collections")
local definition = require("runtime.effect.definition")
local folder = require("runtime.script.mods.sandbox.folder")
local locate = require("runtime.syntax.locate")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")
local schema = require("runtime.effect.schema.emitter")
local values = require("runtime.effect.schema.values")

local patching = {}

--- The fields that decide how many particles there are, and how much memory they take.
local COSTLY = { "lifetime", "texture", "normal_map" }
for _, group in ipairs(schema.GROUPS) do
  local is_costly = ("When Form Code Children"):find(group.title, 1, true)
  for _, entry in ipairs(is_costly and group.fields or {}) do
    COSTLY[#COSTLY + 1] = entry[1]
  end
end

local function copy_of(original)
  return setmetatable(collections.copy(original), getmetatable(original))
end

--- A definition as it was written, with its paths made whole, since they are about to leave the script that they are
--- relative to.
---@param effect mote.Effect
---@param script string
---@return table written
---@return table<string, true> paths
local function portable(effect, script)
  local written, whole = copy_of(effect.source), {}
  local function make_whole(path)
    whole[paths.identity(path)] = true
    return paths.identity(path)
  end
  local function texture_of(owner)
    return owner and owner.texture and make_whole(paths.beside(owner.texture_script or script, owner.texture))
  end
  written.emitters, written.params = {}, written.params or {}
  for index, emitter in ipairs(effect.emitters) do
    local copy, mesh = copy_of(effect.written[index]), emitter.mesh
    copy.texture, copy.normal_map = texture_of(emitter), texture_of(emitter.normals)
    if emitter.trail and emitter.trail.texture then
      copy.trail = copy_of(copy.trail)
      copy.trail.texture = texture_of(emitter.trail)
    end
    local place = mesh and mesh.written_at
    copy.mesh = mesh and make_whole(paths.locate(place and place.on_disk and place.file or script, mesh.path))
    written.emitters[index] = copy
  end
  return written, whole
end

local function is_same(a, b, depth)
  if type(a) ~= "table" or type(b) ~= "table" or rawequal(a, b) or depth == 0 then return rawequal(a, b) or a == b end
  for _, keys in ipairs { a, b } do
    for key in pairs(keys) do
      if not is_same(a[key], b[key], depth - 1) then return false end
    end
  end
  return true
end

local function changes_cost(before, after)
  if #before.emitters ~= #(after.emitters or {}) or not is_same(before.params, after.params, 3) then return true end
  for index, emitter in ipairs(before.emitters) do
    for _, name in ipairs(COSTLY) do
      if not is_same(emitter[name], after.emitters[index][name], 4) then return true end
    end
  end
  return false
end

--- Roughly how many particles an instance has. A param counts as 1.
---@param effect mote.Effect
local function estimate_particles(effect)
  local function amount(value)
    return values.largest(value) < math.huge and values.largest(value) or 1
  end
  local total = 0
  for _, emitter in ipairs(effect.emitters) do
    total = total + (amount(emitter.rate) + amount(emitter.rate_per_meter)) * amount(emitter.lifetime)
    for _, burst in ipairs(emitter.bursts) do
      total = total + amount(burst.count)
    end
  end
  return total
end

--- Particles carry over by their emitter's key, and the key of one with no name is its place among those. So an emitter
--- that a patch has kept must keep its key. A new one takes that of one that has gone, or else one of the mod's own.
---@param patched mote.Effect
---@param effect mote.Effect before the patch
---@param origins table<integer, integer> the index in `effect` of those that were there
---@param mod mote.Mod
local function keep_keys(patched, effect, origins, mod)
  local taken, new, spare = {}, {}, {}
  for index, emitter in ipairs(patched.emitters) do
    local old = effect.emitters[origins[index]]
    if not emitter.name and old and not old.name and not taken[old.key] then
      emitter.key, taken[old.key] = old.key, true
    elseif not emitter.name then
      new[#new + 1] = emitter
    end
  end
  for _, old in ipairs(effect.emitters) do
    spare[#spare + 1] = not (old.name or taken[old.key]) and old.key or nil
    taken[old.key] = true
  end
  for number = 1, #new + #effect.emitters do
    local key = ("unnamed %d of %s"):format(number, mod.name)
    spare[#spare + 1] = not taken[key] and key or nil
  end
  for index, emitter in ipairs(new) do
    emitter.key = spare[index]
  end
end

---@param edit mote.Edit
---@param effect mote.Effect
local function patch(edit, effect, script)
  local mod = edit.mod
  local before, trusted = portable(effect, script)
  local after, origins = mod.bridge:call(mod.bridge.services.patch, edit.patch, before)
  local patched = folder.confine(mod, trusted, definition.effect_at, after, edit.place)
  keep_keys(patched, effect, origins, mod)
  return patched, changes_cost(before, after) and estimate_particles(patched) - estimate_particles(effect) or nil
end

--- It raises a mote.Error if the patch fails, or what it leaves is no effect.
---@param edit mote.Edit
---@param effect mote.Effect
---@param script string what its paths are relative to
---@param accounts table<mote.Mod, mote.Account> since all of a mod's patches of an effect share one allowance
---@return mote.Effect
---@return number? growth in particles, or nil if it changes only how they look and move
function patching.apply(edit, effect, script, accounts)
  local mod, outer = edit.mod, locate.loading
  accounts[mod], locate.loading = accounts[mod] or Account.for_load(mod.budget.load_time), {}
  local ok, patched, growth =
    mod.bridge:on_account(accounts[mod], xpcall, patch, protected.describe, edit, effect, script)
  locate.loading = outer
  if not ok then error(patched) end
  return patched, growth
end

return patching
