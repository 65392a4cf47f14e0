-- One experiment in physics, which is the same whether its forces and colliders are the emitter's or the world's.
local assert = require("luassert")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local Experiment = {}
Experiment.__index = Experiment

Experiment.G = 10

Experiment.WAYS = {
  { name = "an emitter's, at 30 Hz", hertz = 30 },
  { name = "an emitter's, at 144 Hz", hertz = 144 },
  { name = "a world's, at 30 Hz", hertz = 30, of_world = true },
  { name = "a world's, at 144 Hz", hertz = 144, of_world = true },
}

function Experiment.new(way)
  return setmetatable(
    { way = way, world = test_worlds.world(), fields = { forces = {}, colliders = {} }, nodes = {} },
    Experiment
  )
end

local function add(self, sort, kind, fields, node)
  if self.way.of_world then
    self.world["add_" .. sort](self.world, mote[sort][kind](fields), { node = node })
  else
    local list = self.fields[sort .. "s"]
    local name = node and sort .. #list
    if name then self.nodes[name] = node end
    list[#list + 1] = mote[sort][kind](test_worlds.with(fields, { node = name }))
  end
  return self
end

-- With a node, it follows that.
function Experiment:force(kind, fields, node)
  return add(self, "force", kind, fields, node)
end

function Experiment:collider(kind, fields, node)
  return add(self, "collider", kind, fields, node)
end

-- `G` downwards, by default.
function Experiment:gravity(acceleration)
  self.world:set_gravity(acceleration or { 0, -Experiment.G, 0 })
  return self
end

-- Spawns the emitter, and gives birth to its bursts.
function Experiment:start(fields, options)
  local emitter = test_worlds.with(test_worlds.with(self.fields, { lifetime = math.huge }), fields)
  self.fx = self.world:spawn(mote.effect { emitters = { emitter } }, test_worlds.with({ nodes = self.nodes }, options))
  self.emitter = self.fx:emitter(1)
  self.world:update(0)
  return self
end

function Experiment:throw(position, velocity)
  if not self.emitter then self:start() end
  self.emitter:emit(1, { position = position, velocity = velocity })
  self.world:update(0)
  return self
end

-- `before(time)` is called ahead of each update, and `after(particles, time)` behind it. Gives the particles.
function Experiment:run(seconds, before, after)
  local hertz = self.way.hertz
  local frames = math.floor(seconds * hertz + 0.5)
  assert.near(seconds, frames / hertz, 1e-9)
  for frame = 1, frames do
    if before then before(frame / hertz) end
    self.world:update(1 / hertz)
    if after then after(self.emitter:particles(), frame / hertz) end
  end
  return self.emitter:particles()
end

function Experiment:watch(seconds, after)
  return self:run(seconds, nil, after)
end

-- The acceleration at each of these places, from one step, which by default is too short to leave them.
function Experiment:accelerations(places, step)
  local dt, found = step or 2 ^ -12, {}
  if not self.emitter then self:start() end
  self.fx:restart()
  for _, place in ipairs(places) do
    self.emitter:emit(1, { position = place })
  end
  self.world:update(0)
  self.world:update(dt)
  for index, p in ipairs(self.emitter:particles()) do
    found[index] = p.velocity / dt
  end
  assert.equal(#places, #found)
  return found
end

return Experiment
