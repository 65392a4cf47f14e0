--- A mod's calls that change an instance, which may be the game's. Each leaves a way to take the change back.
local cost = require("runtime.script.mods.cost")
local errors = require("runtime.base.errors")
local instance = require("runtime.script.instance")
local tree = require("runtime.script.nested.tree")

local Instance, Emitter = {}, {}

--- Makes the call, after noting the settings that it changes.
---@param mod mote.Mod
---@param fx mote.Instance
---@param covered [string, string?][] each a setting and its key
---@param f function
local function change(mod, fx, covered, f, ...)
  local changes = mod.ownership:changes_of(fx)
  if not changes then return f(...) end
  for _, setting in ipairs(covered) do
    changes:cover(mod, setting[1], setting[2])
  end
  changes:quietly(f, ...)
end

for name, setting in pairs {
  set_position = "placement",
  set_rotation = "placement",
  set_scale = "placement",
  teleport = "placement",
  attach = "placement",
  set_visible = "hidden",
  pause = "paused",
  resume = "paused",
  set_time_scale = "time_scale",
  set_tint = "tint",
} do
  local covered = { { setting } }
  Instance[name] = function(mod, fx, value)
    change(mod, fx, covered, fx[name], fx, value)
  end
end

function Instance.set(mod, fx, name, value)
  change(mod, fx, { { "param", tostring(name) } }, fx.set, fx, name, value)
  if not cost.depends_on(fx._behaviour.asset:newest().plan.definition, name) then return end
  for _, each in ipairs(tree.all(fx)) do
    mod.ownership:mark_overridden(each)
  end
end

function Instance.bind(mod, fx, name, bound)
  change(mod, fx, { { "binding", tostring(name) } }, fx.bind, fx, name, bound)
end

function Instance.bind_mesh(mod, fx, name, mesh)
  if not mod.ownership:may_end(fx) then errors.raise("bind_mesh: a mod can bind meshes only to its own instances") end
  fx:bind_mesh(name, mesh)
end

---@param fx mote.Instance
---@return [string, string?][]
local function covered_by_stop(fx)
  local covered = { { "stopped" } }
  for index, emitter in ipairs(fx._behaviour.asset:newest().plan.definition.emitters) do
    covered[index + 1] = { "resumed", emitter.key }
  end
  return covered
end

function Instance.stop(mod, fx)
  for _, each in ipairs(tree.all(fx)) do
    change(mod, each, covered_by_stop(each), instance.stop_alone, each)
  end
end

--- Nothing could bring back the particles of one that is still playing, so that one plays on.
---@param mod mote.Mod
function Instance.restart(mod, fx)
  if not (mod.ownership:may_end(fx) or fx:finished()) then return end
  for _, each in ipairs(tree.all(fx)) do
    local changes = mod.ownership:changes_of(each)
    if changes then
      changes:cover(mod, "stopped")
      changes:cover(mod, "lost_time", mod.name)
    end
  end
  instance.restart(fx)
end

--- The game's instance is only hidden and paused, so that the game's handle stays usable. A `once` instance is stopped
--- instead of paused, since it must still come to its end. So is a nested one, since its owner waits for it.
---@param mod mote.Mod
function Instance.destroy(mod, fx)
  local changes = mod.ownership:changes_of(fx)
  if not changes then return fx:destroy() end
  if changes:is_destroyed() then return end
  changes:cover(mod, "hidden", nil, true)
  changes:quietly(fx.set_visible, fx, false)
  if fx._once or fx._link then return Instance.stop(mod, fx) end
  changes:cover(mod, "paused", nil, true)
  changes:quietly(fx.pause, fx)
  if mod.world._running == fx._behaviour then mod.ownership:note_self_destroyed(fx) end
end

for name, changed in pairs {
  set_rate = { "rate", "resumed" },
  set_active = { "active", "resumed" },
  set_force = { "force" },
  attach = { "emitter_placement" },
} do
  ---@param mod mote.Mod
  ---@param emitter mote.Emitter
  Emitter[name] = function(mod, emitter, value)
    local fx, covered = emitter._instance, {}
    for index, setting in ipairs(changed) do
      covered[index] = { setting, emitter._definition.key }
    end
    change(mod, fx, covered, emitter[name], emitter, value)
    if name == "set_rate" then mod.ownership:mark_overridden(fx) end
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
