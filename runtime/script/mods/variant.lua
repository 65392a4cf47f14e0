--- A mod's `mote.variant`. Its function runs in the mod's state, and the paths that it writes must be the mod's own.
local charges = require("runtime.script.mods.nested")
local definition = require("runtime.effect.definition")
local folder = require("runtime.script.mods.sandbox.folder")
local variants = require("runtime.script.loading.variants")

---@param mod mote.Mod
---@param source any
---@param change any
---@param adopt fun(made: mote.Effect) is given it each time that it is made
---@return mote.Effect
return function(mod, source, change, adopt)
  local maker = { mod = mod }
  function maker.resolve(written)
    return mod.given_effects and mod.given_effects[written] and written or folder.resolve(mod, written)
  end
  function maker.apply(recipe, written, trusted)
    charges.note_given(mod, written)
    local changed = mod.bridge:call(mod.bridge.services.patch, recipe.change, written)
    local made = folder.confine(mod, trusted, definition.effect_at, changed, recipe.place)
    adopt(made)
    return made
  end
  return variants.new(source, change, mod.loader, maker)
end
