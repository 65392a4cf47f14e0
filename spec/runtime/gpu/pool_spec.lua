local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local LIVES = { 4, 12, 200 }
local TICK = 1 / 64

local EFFECT = mote.effect {
  params = { life = 1, most = 1 },
  emitters = { { lifetime = mote.param "life" }, { lifetime = mote.param "life", capacity = mote.param "most" } },
}

-- A generator of its own, so that no other spec's draws change this one's.
local function dice(state)
  return function(sides)
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 33) % sides + 1
  end
end

-- The model of one emitter: plain lists, with time in whole ticks.
local function new_model(capacity)
  return { living = {}, asked = {}, capacity = capacity }
end

local function step_model(model, ticks)
  local living, dropped = {}, 0
  for _, p in ipairs(model.living) do
    p.age = p.age + ticks
    if p.age < p.life then living[#living + 1] = p end
  end
  for _, request in ipairs(model.asked) do
    for _ = 1, request.count do
      if #living < model.capacity then
        living[#living + 1] = { age = ticks, life = request.life, x = request.x, speed = request.speed }
      else
        dropped = dropped + 1
      end
    end
  end
  model.living, model.asked = living, {}
  return dropped
end

local function assert_matches(model, emitter)
  local particles, last = emitter:particles(), -1
  assert.same({ #model.living, #model.living }, { #particles, emitter:count() })
  for index, p in ipairs(particles) do
    local expected = model.living[index]
    assert(p.id > last and p.age == expected.age * TICK and p.lifetime == expected.life * TICK)
    particle_lists.assert_vector({ expected.x, expected.speed * p.age, 0 }, p.position, 1e-3)
    last = p.id
  end
end

local function act(world, copies, roll)
  local place, action = roll(6), roll(60)
  local copy = copies[place]
  if not copy then
    local capacity = roll(400)
    local fx = world:spawn(EFFECT, { params = { most = capacity } })
    copies[place] = { fx = fx, new_model(math.huge), new_model(capacity) }
  elseif action == 1 then
    copy.fx:destroy()
    copies[place] = nil
  elseif action == 2 then
    copy.fx:restart()
    copy[1], copy[2] = new_model(copy[1].capacity), new_model(copy[2].capacity)
  elseif action <= 4 or copy.paused then
    copy.paused = not copy.paused
    copy.fx[copy.paused and "pause" or "resume"](copy.fx)
  else
    local index = roll(2)
    local request = { count = roll(roll(4) == 1 and 400 or 20), x = roll(300), speed = roll(9) }
    request.life = LIVES[roll(#LIVES)]
    copy.fx:set("life", request.life * TICK)
    table.insert(copy[index].asked, request)
    copy.fx:emitter(index):emit(request.count, { position = { request.x, 0, 0 }, velocity = { 0, request.speed, 0 } })
  end
end

describe("the pool", function()
  for seed = 1, 4 do
    it(
      ("agrees with a plain model through random spawns, emits, restarts and destroys (seed %d)"):format(seed),
      function()
        local world, roll, copies, dropped = test_worlds.world(), dice(seed), {}, 0
        for frame = 1, 400 do
          for _ = 1, roll(6) - 1 do
            act(world, copies, roll)
          end
          local ticks, living = roll(3) - 1, 0
          for place = 1, 6 do
            local copy, life = copies[place], LIVES[roll(#LIVES)]
            for _, model in ipairs(copy or {}) do
              -- An emit keeps the params of its call, so this must change none of them.
              copy.fx:set("life", life * TICK)
              if not copy.paused then dropped = dropped + step_model(model, ticks) end
              living = living + #model.living
            end
          end
          world:update(ticks * TICK)
          if frame % 20 == 0 then
            world:sync()
            assert.same({ living, dropped }, { world:stats().particles, world:stats().dropped })
            for _, copy in pairs(copies) do
              for index, model in ipairs(copy) do
                assert_matches(model, copy.fx:emitter(index))
              end
            end
          end
        end
      end
    )
  end
end)
