-- A shooting gallery. The mouse aims the gun, which otherwise aims itself. Each bolt that hits sends an event, and
-- a listener keeps the score.
local mote = require "mote"
local range = require "targets.range"

local GUN, BARREL = mote.vec3(0, -4.3, 0), 1.35
local HITS_TO_BURST = 12

local function place_of(target, time)
  return mote.vec3(target.sweep * math.sin(time * target.pace + target.phase), target.height, 0)
end

-- An event tells where a bolt hit, and not what.
local function nearest(targets, position)
  local found, least = targets[1], math.huge
  for _, target in ipairs(targets) do
    local gap = math.abs(mote.math.distance(target.fx:position(), position) - target.kind.radius)
    if gap < least then
      found, least = target, gap
    end
  end
  return found
end

local function score(state, hit)
  local target = nearest(state.targets, hit.position)
  target.hits, target.flash = target.hits + 1, 1
  state.score = state.score + target.kind.points
  state.board:set("score", state.score)
  if target.hits % HITS_TO_BURST > 0 then return end
  target.fx:emitter("burst"):emit(120)
  state.numbers:emitter("hits"):emit(1, {
    position = target.fx:position() + mote.vec3(0, -0.4, 1),
    size = 1.3,
    attributes = { amount = HITS_TO_BURST * target.kind.points, plus = true },
  })
end

local function aim(state)
  local quarry = range[math.floor(state.time / 1.5) % #range + 1]
  local flight = (quarry.height - GUN.y - BARREL) / state.gun:get "speed"
  local way = (state.mouse or place_of(quarry, state.time + flight)) - GUN
  state.gun:set_rotation(mote.rotation({ 0, 0, 1 }, math.atan(-way.x, way.y)))
end

return mote.scene {
  on_start = function(scene)
    local world, state, nodes = scene.world, scene.state, {}
    state.time, state.score, state.targets = state.time or 0, state.score or 0, {}
    for index, kind in ipairs(range) do
      local node = world:node { position = place_of(kind, state.time) }
      local fx = world:spawn("targets/target.lua", { node = node, scale = kind.radius, params = { tint = kind.color } })
      nodes[kind.name], state.targets[index] = node, { kind = kind, node = node, fx = fx, hits = 0, flash = 0 }
    end
    state.gun = world:spawn("targets/gun.lua", { position = GUN, nodes = nodes })
    state.gun:on("hit", function(hit)
      score(state, hit)
    end)
    state.board = world:spawn("targets/board.lua", { position = { 0, 3.9, 0 }, params = { score = state.score } })
    state.numbers = world:spawn "../effects/damage.lua"
    state.numbers:stop()
    world:spawn "targets/booth.lua"
    scene.camera = mote.camera { position = { 0, 0, 10 }, target = { 0, 0, 0 }, height = 10 }
    aim(state)
  end,

  on_update = function(scene, dt)
    local state = scene.state
    state.time = state.time + dt
    for _, target in ipairs(state.targets) do
      target.node:set_position(place_of(target.kind, state.time))
      target.flash = target.flash * math.exp(-8 * dt)
      target.fx:set("flash", target.flash)
    end
    aim(state)
  end,

  on_mouse = function(scene, mouse)
    local origin = scene.camera:ray(mouse.x, mouse.y, scene.width, scene.height)
    scene.state.mouse = mote.vec3(origin.x, origin.y, 0)
  end,
}
