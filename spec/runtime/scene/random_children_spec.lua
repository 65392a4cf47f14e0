-- Random counts, lives, frame rates and calls, against a model that follows each generation in closed form.
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

-- Lives and updates are whole ticks, and what is compared lies half a tick from any death.
local TICK = 1 / 64

local EFFECT = mote.effect {
  params = { a = 1, b = 1, c = 1, first = 1, second = 1 },
  emitters = {
    { name = "c", lifetime = mote.param("c") },
    { name = "a", lifetime = mote.param("a"), on_death = { emit = "b", count = mote.param("first") } },
    { name = "b", lifetime = mote.param("b"), on_death = { emit = "c", count = mote.param("second"), event = "b" } },
  },
}

local function expected_counts(player)
  local params, counts = player.params, { a = 0, b = 0, c = 0 }
  for _, burst in ipairs(player.bursts) do
    local age, count = player.fx:time() - burst.time, burst.count
    for _, generation in ipairs { { "a", params.first }, { "b", params.second }, { "c", 0 } } do
      local name = generation[1]
      if age >= 0 and age < params[name] then counts[name] = counts[name] + count end
      age, count = age - params[name], count * generation[2]
    end
  end
  return counts
end

local function new_player(world)
  local params = { first = math.random(0, 9), second = math.random(0, 9) }
  params.a, params.b, params.c = (math.random(9) + 0.5) * TICK, math.random(4, 30) * TICK, math.random(4, 60) * TICK
  local player = { params = params, bursts = {}, heard = 0, fx = world:spawn(EFFECT, { params = params }) }
  player.fx:on("b", function()
    player.heard = player.heard + 1
  end)
  return player
end

describe("random families", function()
  it(("keep the counts of their model, with seed %d"):format(SEED), function()
    math.randomseed(SEED)
    local world, players, compared = test_worlds.world(), {}, 0
    for round = 1, 250 do
      local index = math.random(6)
      local player, roll = players[index], math.random(20)
      if not player or roll == 1 then
        if player then player.fx:destroy() end
        players[index] = new_player(world)
      elseif roll <= 3 then
        player.fx[roll == 2 and "pause" or "resume"](player.fx)
        player.paused = roll == 2
      elseif not player.paused then
        local count = math.random(300)
        player.fx:emitter("a"):emit(count)
        table.insert(player.bursts, { time = player.fx:time(), count = count })
      end
      world:update(TICK * ({ 1, 1, 1, 2, 5, 16 })[math.random(6)])
      for _, each in pairs(round % 5 == 0 and players or {}) do
        for name, count in pairs(expected_counts(each)) do
          assert.equal(count, each.fx:emitter(name):count())
          compared = compared + count
        end
      end
    end
    for _, player in pairs(players) do
      player.fx:resume()
    end
    world:advance(2)
    for _, player in pairs(players) do
      local deaths = 0
      for _, burst in ipairs(player.bursts) do
        deaths = deaths + burst.count * player.params.first
      end
      assert.same({ deaths, true }, { player.heard, player.fx:finished() })
    end
    assert.is_true(compared > 10000)
    assert.equal(0, world:stats().dropped)
  end)
end)
