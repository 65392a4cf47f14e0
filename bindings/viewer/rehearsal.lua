--- Plays a copy of an effect, with its nested effects and with no hooks, in a scratch world. That leaves the real
--- world's seeds and clocks alone.
local collections = require("runtime.base.collections")
local definition = require("runtime.effect.definition")
local mote = require("mote")
local nested_assets = require("runtime.script.loading.nested_assets")
local tree = require("runtime.script.nested.tree")

--- The moments that it looks at. A nested effect may come and go between the usual ones.
local TIMES = { 0.1, 0.3, 0.6, 1, 2, 4 }
local NESTED_TIMES = { 0.1, 0.3, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4 }

--- The most moments that it looks at in a span, and the particles that an emitter is made to show.
local SPAN_TIMES, PROMPTED = 12, 64

---@alias mote.Span { start: number, frames: integer, fps: number }

---@class mote.Rehearsal
---@field emitters mote.EmitterDefinition[] of the effect and of all that are nested in it
---@field private effect mote.Effect
---@field private times number[]
---@field private span? mote.Span
---@field private has_hooks? boolean
---@field private most_particles? number a mod's budget, which holds here too
local Rehearsal = {}
Rehearsal.__index = Rehearsal

--- The entries that are not active are played by hooks, most often where an event is.
---@param fx mote.Instance
---@param options? table
local function play_inactive(fx, options)
  if fx.state.has_played then return end
  fx.state.has_played = true
  for _, entry in ipairs(fx._behaviour.asset.current.value.effects) do
    if not entry.active then
      fx:spawn(entry.name --[[@as string]], options)
    end
  end
end

local function on_event(fx, _, e)
  play_inactive(fx, { position = e.position, space = "world" })
end

--- Its entries hold their definitions, since the scratch world has no mounts and no mods.
---@private
---@param asset mote.Asset
---@param copies table<mote.Asset, mote.Effect>
---@return mote.Effect
function Rehearsal:copy(asset, copies)
  if copies[asset] then return copies[asset] end
  local effect, edited = asset.current.plan.definition, asset.current.edited
  local copy = definition.with(effect, "hooks", { on_event = effect.hooks.on_event and on_event })
  copies[asset], copy.effects = copy, {}
  self.has_hooks = self.has_hooks or next(effect.hooks) ~= nil
  self.most_particles = self.most_particles or edited and edited.payer and edited.payer.budget.particles
  table.move(effect.emitters, 1, #effect.emitters, #self.emitters + 1, self.emitters)
  for index, part in ipairs(asset.current.parts or {}) do
    copy.effects[index] = collections.copy(part.entry)
    copy.effects[index].effect = self:copy(nested_assets.acquire(part), copies)
  end
  return copy
end

--- When its last entry starts.
---@param effect mote.Effect
local function last_start(effect)
  local last = 0
  for _, entry in ipairs(effect.effects) do
    last = math.max(last, entry.delay + last_start(entry.effect --[[@as mote.Effect]]))
  end
  return last
end

---@param effect mote.Effect
---@param span? mote.Span
---@return number[]
local function times_of(effect, span)
  local times, count = {}, span and math.min(span.frames, SPAN_TIMES) or 0
  for index = 1, count do
    ---@cast span mote.Span
    times[index] = span.start + (index - 1) * (span.frames - 1) // math.max(count - 1, 1) / span.fps
  end
  if span or not effect.effects[1] then return span and times or TIMES end
  times = collections.copy(NESTED_TIMES)
  local late = math.min(last_start(effect), 60) + TIMES[2]
  times[#times + 1] = late > times[#times] and late or nil
  return times
end

---@param asset mote.Asset
---@param span? mote.Span the frames to look at; without one, its first seconds
---@return mote.Rehearsal
function Rehearsal.new(asset, span)
  local self = setmetatable({ emitters = {}, span = span }, Rehearsal)
  self.effect = self:copy(asset, {})
  self.times = times_of(self.effect, span)
  return self
end

--- Calls `visit(fx, effect, index)` for each emitter of each instance that has started.
---@param root mote.Instance
---@param visit fun(fx: mote.Instance, effect: mote.Effect, index: integer)
function Rehearsal.each_emitter(root, visit)
  for _, fx in ipairs(tree.all(root)) do
    local effect = fx._behaviour.asset.current.plan.definition
    for index = 1, fx._behaviour.is_dormant and 0 or #effect.emitters do
      visit(fx, effect, index)
    end
  end
end

--- Calls `look(world, fx)` at each moment.
---@param look fun(world: mote.World, fx: mote.Instance)
function Rehearsal:run(look)
  local world = mote.world { splat_limit = 0, max_particles = self.most_particles }
  local root, clock, has_shown, times = world:spawn(self.effect), 0, {}, self.times
  -- An emitter that shows nothing is made to, in case Lua drives it. In a span, only the effect's own hooks can.
  local prompt_time = not self.span and times[#times - 2] or self.has_hooks and times[1]
  for _, time in ipairs(times) do
    world:advance(time - clock)
    clock = time
    look(world, root)
    Rehearsal.each_emitter(root, function(fx, effect, index)
      local emitter = effect.emitters[index]
      -- Children belong where their parents go, and not at the emitter.
      has_shown[emitter] = has_shown[emitter] or emitter.links.has_parents or fx:emitter(index):count() > 0
      if time == prompt_time and not has_shown[emitter] then fx:emitter(index):emit(PROMPTED) end
    end)
    for _, fx in ipairs(time == prompt_time and tree.all(root) or {}) do
      if not (self.span and fx._behaviour.hooks.on_event) then play_inactive(fx) end
    end
  end
  world:destroy()
end

return Rehearsal
