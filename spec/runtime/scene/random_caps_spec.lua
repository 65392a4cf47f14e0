-- Random emitters, frame rates and calls, with a cap and without.
local Game = require("spec.support.game")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local FRAMES, SAVED_FRAME = 24, 11

local FEATURES = {
  "",
  'on_death = { emit = "child", count = 2 },',
  'on_birth = { emit = "child" }, while_alive = { emit = "child", rate_per_meter = 3 },',
  "colliders = { mote.collider.plane { position = { 0, 0.4, 0 }, normal = { 0, -1, 0 }, kill = true } },",
  "trail = { points = 3 },",
  "ribbon = {},",
  "update = function(p, dt) p.velocity.x = p.velocity.x + dt end,",
}

local function random_game(feature)
  local game = { feature = feature, rate = math.random(200, 1500), has_force = math.random(2) == 1, frames = {} }
  for frame = 1, FRAMES do
    local emits = math.random(4) == 1 and math.random(90) or 0
    game.frames[frame] = { seconds = ({ 0, 1 / 144, 1 / 60, 1 / 30 })[math.random(4)], emits = emits }
  end
  return game
end

local function start(game, max_particles, capacity)
  local played = Game.new { max_particles = max_particles }
  local text = Game.effect(([[emitters = {
    { rate = %d, lifetime = mote.range(0.04, 0.2), speed = 3, spread = 1, capacity = %s, %s },
    { name = "child", lifetime = 0.07 } }]]):format(game.rate, capacity or "math.huge", game.feature))
  played:spawn("a.lua", text, { name = "a", position = { 0, 0, 0 } })
  played:spawn("a.lua", text, { name = "b" })
  if game.has_force then played.world:add_force(mote.force.drag { amount = 1 }) end
  return played.world
end

-- Gives the most that were alive in all, and in one instance's first emitter.
local function play(game, world, from, to)
  local most, most_in_one = 0, 0
  for frame = from, to do
    world:find("a"):set_position { frame / 100, 0, 0 }
    world:find("b"):emitter(1):emit(game.frames[frame].emits)
    world:update(game.frames[frame].seconds)
    local living = 0
    for _, fx in ipairs(world:instances()) do
      most_in_one = math.max(most_in_one, fx:emitter(1):count())
      living = living + fx:emitter(1):count() + fx:emitter(2):count()
    end
    most = math.max(most, living)
  end
  return most, most_in_one
end

local function outcome(world)
  world:sync()
  local found = { dropped = world:stats().dropped }
  for _, name in ipairs { "a", "b" } do
    local fx = world:find(name)
    assert.equal(fx:emitter(2):count(), #fx:emitter(2):particles())
    found[name] = { fx:emitter(1):particles(), particle_lists.bytes(fx:emitter(2)) }
  end
  return found
end

local function assert_same_parents(expected, actual)
  assert.equal(0, actual.dropped)
  for _, name in ipairs { "a", "b" } do
    assert.equal(#expected[name][1], #actual[name][1])
    for index, p in ipairs(actual[name][1]) do
      assert.equal(expected[name][1][index].id, p.id)
      particle_lists.assert_vector(expected[name][1][index].position, p.position)
    end
  end
end

local function check(game)
  local free = start(game)
  local most, most_in_one = play(game, free, 1, FRAMES)
  local expected = outcome(free)
  for _, caps in ipairs { { most, nil }, { nil, most_in_one }, { most, most_in_one } } do
    local world = start(game, caps[1], caps[2])
    play(game, world, 1, FRAMES)
    assert_same_parents(expected, outcome(world))
  end

  local max_particles, capacity = most // 2, most_in_one // 2
  local world = start(game, max_particles, capacity)
  play(game, world, 1, SAVED_FRAME)
  local saved = world:save()
  local held, held_in_one = play(game, world, SAVED_FRAME + 1, FRAMES)
  local tight = outcome(world)
  assert.is_true(held <= max_particles and held_in_one <= capacity and tight.dropped > 0)
  world:restore(saved)
  play(game, world, SAVED_FRAME + 1, FRAMES)
  assert.same(tight, outcome(world))
  test_worlds.destroy_worlds()
end

describe(("random caps, with seed %d,"):format(SEED), function()
  for index, feature in ipairs(FEATURES) do
    it(("change nothing where they are just enough, and hold where they are not: { %s }"):format(feature), function()
      math.randomseed(SEED, index)
      check(random_game(feature))
    end)

    it(("do the same with specialised kernels #slow: { %s }"):format(feature), function()
      specialising.always()
      math.randomseed(SEED, -index)
      check(random_game(feature))
    end)
  end
end)
