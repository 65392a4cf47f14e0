--- Says which mod answers for a nested instance. One that a mod has put there counts among its instances, and ends with
--- it. One of the game's whose params a mod has changed is only charged to it.
local Scope = require("runtime.script.hooks.scope")
local paths = require("runtime.script.loading.paths")
local tree = require("runtime.script.nested.tree")

local charges = {}

---@class mote.Charge
---@field maker? mote.Mod
---@field payer? mote.Mod

---@class mote.Entry
---@field maker? mote.Mod whose patch has added it, or changed its effect
---@field payer? mote.Mod whose patch has changed a number among its params

---@class mote.ParamDefinition
---@field payer? mote.Mod whose patch has changed its default, if that is a number

---@class mote.Mod
---@field given_effects? table<string, true>

local NONE = {}

---@param mod? mote.Mod
local function if_on(mod)
  return mod and mod.is_on and mod or nil
end

--- Of several, the last by name.
---@param fx mote.Instance
---@return mote.Mod?
local function overrider_of(fx)
  local found
  for ownership in pairs(fx._ownership or NONE) do
    if ownership.overridden[fx] and (not found or ownership.mod.name > found.name) then found = ownership.mod end
  end
  return found
end

---@param owner mote.Instance
---@param entry? mote.Entry
---@return mote.Charge
function charges.of(owner, entry)
  if not owner.world._mods then return NONE end
  local asset = owner._behaviour.asset
  local edited = asset:newest().edited
  local first = entry and edited and edited.applied and edited.applied[1]
  local maker = entry and entry.maker or first and first.file and first.mod or asset.owner
  return {
    maker = if_on(maker) or if_on(Scope.maker_of(owner)),
    payer = if_on(entry and entry.payer) or if_on(overrider_of(owner)),
  }
end

--- A mod that may have no more instances is turned off, and this raises.
---@param charge mote.Charge
---@param owner mote.Instance of the new one
function charges.check_room(charge, owner)
  if not charge.maker then return end
  charge.maker.ownership:make_room(owner)
  charge.maker.ownership:check_room("mote.instance")
end

---@param fx mote.Instance
---@param charge mote.Charge
function charges.apply(fx, charge)
  if charge.maker then charge.maker.ownership:add(fx) end
  if charge.payer then charge.payer.ownership:mark_overridden(fx) end
end

--- Charges it to any mod that has changed its entry, or a param of its owner's that it follows.
---@param fx mote.Instance
---@param changed mote.Entry|mote.ParamDefinition
function charges.for_change(fx, changed)
  local payer = if_on(changed.payer)
  for _, each in ipairs(payer and tree.all(fx) or NONE) do
    assert(payer).ownership:mark_overridden(each)
  end
end

--- Notes the paths of the entries that a mod is given, which it may then make variants of.
---@param mod mote.Mod
---@param written table as `portable` gives it
function charges.note_given(mod, written)
  mod.given_effects = mod.given_effects or {}
  for _, entry in ipairs(written.effects) do
    if type(entry.effect) == "string" then mod.given_effects[entry.effect] = true end
  end
end

--- Whether it is ending because a mod has gone off, so that its entry should start again if it stays.
---@param fx mote.Instance
---@return boolean
function charges.has_lapsed(fx)
  local maker = Scope.maker_of(fx)
  return maker ~= nil and not maker.is_on
end

---@param entry mote.Entry
---@return string|mote.Effect
local function target_of(entry)
  local effect = entry.effect
  return type(effect) == "string" and paths.identity(paths.beside(not effect:find(":") and entry.script or nil, effect))
    or effect
end

---@param given? mote.NestedParam
local function amount_of(given)
  if not given or given.kind ~= "number" then return "" end
  return given.numbers and given.numbers[1]
    or given.from and ("%s %s %s"):format(given.follows, given.from[1], given.to[1])
    or given.follows
end

---@param a mote.Entry
---@param b mote.Entry
local function have_same_amounts(a, b)
  for _, params in ipairs { a.params, b.params } do
    for name in pairs(params) do
      if amount_of(a.params[name]) ~= amount_of(b.params[name]) then return false end
    end
  end
  return true
end

--- Notes which params and entries of a patched effect a mod answers for.
---@param patched mote.Effect
---@param effect mote.Effect before the patch
---@param mod mote.Mod
function charges.note_patch(patched, effect, mod)
  for name, param in pairs(patched.params) do
    local old = effect.params[name]
    if old and param.kind == "number" then param.payer = param.numbers[1] ~= old.numbers[1] and mod or old.payer end
  end
  local before = {}
  for _, entry in ipairs(effect.effects) do
    before[entry.key] = entry
  end
  for _, entry in ipairs(patched.effects) do
    local old = before[entry.key]
    local is_kept = old and target_of(old) == target_of(entry) and (old.active or not entry.active)
    entry.maker = not is_kept and mod or old.maker
    entry.payer = is_kept and (have_same_amounts(old, entry) and old.payer or not have_same_amounts(old, entry) and mod)
      or nil
  end
end

return charges
