--- A mod's calls that change an instance, which may be the game's. Each leaves a way to take the change back.
local Instance, Emitter = {}, {}

---@class mote.Change
---@field undo? function
---@field before? any the game's value
---@field after? any the mod's

--- A value that the game has set since the mod did is left alone.
---@param mod mote.Mod
local function track(mod, fx, what, get, set, value)
  local before = get()
  set(fx, value)
  local change = mod.ownership:change_of(fx, what)
  if before ~= change.after then change.before = before end
  change.after = get()
  function change.undo()
    if get() == change.after then set(fx, change.before) end
  end
end

function Instance.set(mod, fx, name, value)
  local function get()
    return fx:get(name)
  end
  track(mod, fx, "param " .. tostring(name), get, function(_, new)
    fx:set(name, new)
  end, value)
  mod.ownership:mark_overridden(fx)
end

function Instance.set_time_scale(mod, fx, scale)
  track(mod, fx, "time scale", function()
    return fx._behaviour.time_scale
  end, fx.set_time_scale, scale)
end

local function set_paused(fx, is_paused)
  return (is_paused and fx.pause or fx.resume)(fx)
end

for name, is_paused in pairs { pause = true, resume = false } do
  Instance[name] = function(mod, fx)
    track(mod, fx, "paused", function()
      return fx._behaviour.paused == true
    end, set_paused, is_paused)
  end
end

--- The runtime does not say what the game had set for this and the next, so they go back to what the effect has.
function Instance.set_visible(mod, fx, visible)
  fx:set_visible(visible)
  mod.ownership:change_of(fx, "visible").undo = function()
    if not visible then fx:set_visible(true) end
  end
end

for name, reset in pairs {
  set_rate = { "emitter_unset_rate" },
  set_active = { "emitter_unset_active" },
  set_force = { "emitter_set_force", 0, 0, 0 },
} do
  ---@param mod mote.Mod
  ---@param emitter mote.Emitter
  Emitter[name] = function(mod, emitter, value)
    local fx, key = emitter._instance, emitter._definition.key
    emitter[name](emitter, value)
    if name == "set_rate" then mod.ownership:mark_overridden(fx) end
    mod.ownership:change_of(fx, name .. " " .. key).undo = function()
      fx._core[reset[1]](fx._core, fx._handle, fx._behaviour.asset.current.plan.indices[key], table.unpack(reset, 2))
    end
  end
end

---@param mod mote.Mod
---@param emitter mote.Emitter
function Emitter.emit(mod, emitter, count, options)
  local account = assert(mod.bridge.account)
  account.emitted = account.emitted + (type(count) == "number" and count > 0 and count or 0)
  if account.emitted > mod.budget.particles then mod:abort(mod:over_budget("particles")) end
  emitter:emit(count, options)
  mod.ownership:mark_overridden(emitter._instance)
end

return { Instance = Instance, Emitter = Emitter }
