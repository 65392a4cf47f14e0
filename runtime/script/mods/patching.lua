--- Applies one patch to a definition.
local Account = require("runtime.script.mods.account")
local charges = require("runtime.script.mods.nested")
local cost = require("runtime.script.mods.cost")
local definition = require("runtime.effect.definition")
local folder = require("runtime.script.mods.sandbox.folder")
local locate = require("runtime.syntax.locate")
local portable = require("runtime.script.loading.portable")
local protected = require("runtime.script.hooks.protected")

local patching = {}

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
  charges.note_given(mod, before)
  local after, origins = mod.bridge:call(mod.bridge.services.patch, edit.patch, before)
  local patched = folder.confine(mod, trusted, definition.effect_at, after, edit.place)
  for name, hook in pairs(patched.hooks) do
    local replaced = effect.hooks[name]
    if replaced and hook ~= replaced then
      patched.hooks[name] = mod.bridge:in_front_of(hook, replaced)
      after[name] = patched.hooks[name]
    end
  end
  keep_keys(patched, effect, origins, mod)
  charges.note_patch(patched, effect, mod)
  return patched, cost.differs(before, after) and cost.particles(patched) - cost.particles(effect) or nil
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
  if not ok then error(protected.describe(patched)) end
  return patched, growth
end

return patching
