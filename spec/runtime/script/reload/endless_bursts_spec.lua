local Game = require("spec.support.game")
local particle_lists = require("spec.support.particle_lists")

local function shield(count, fields)
  return Game.effect(
    ("params = { reach = 2 }, emitters = { { bursts = { { count = %d } }, lifetime = math.huge, %s\n} }"):format(
      count,
      fields
    )
  )
end

describe("a burst that never dies", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  local function played(text)
    local fx = game:spawn("shield.lua", text, { name = "shield" })
    game:run(1)
    return fx:emitter(1), fx
  end

  local function assert_all(emitter, count, age, x)
    local particles = emitter:particles()
    assert.equal(count, #particles)
    for _, p in ipairs(particles) do
      assert.near(age, p.age, 1e-4)
      particle_lists.assert_vector({ x, 0, 0 }, p.position)
    end
  end

  local PLACED = "init = function(p) p.position.x = %d end"
  local REACH = 'offset = { mote.param "reach", 0, 0 }'
  for name, case in pairs {
    count = { shield(4, ""), shield(70, ""), 70, 0 },
    offset = { shield(4, ""), shield(4, "offset = { 3, 0, 0 }"), 4, 3 },
    init = { shield(4, PLACED:format(1)), shield(4, PLACED:format(5)), 4, 5 },
    ["param's default"] = { shield(4, REACH), (shield(4, REACH):gsub("reach = 2", "reach = 6")), 4, 6 },
  } do
    it(("fires afresh when its %s is changed"):format(name), function()
      local emitter, fx = played(case[1])
      game:edit("shield.lua", case[2])
      game:run(0.5)
      assert_all(emitter, case[3], 0.5, case[4])
      assert.near(1.5, fx:time(), 1e-9)
    end)
  end

  it("stays when only its look is changed, or its lines move", function()
    local emitter = played(shield(4, PLACED:format(1)))
    game:edit("shield.lua", shield(4, 'color = "#ff0000", size = 3,\n\n' .. PLACED:format(1)))
    game:run(0.5)
    assert_all(emitter, 4, 1.5, 1)
  end)

  it("stays when a snapshot of it is restored", function()
    played(shield(4, ""))
    game:edit("shield.lua", shield(6, ""))
    game:run(1)
    game.world:restore(game.world:save())
    game:run(0.5)
    assert_all(game.world:find("shield"):emitter(1), 6, 1.5, 0)
  end)

  it("stays where starting again would lose what the game has emitted", function()
    local emitter = played(shield(4, ""))
    emitter:emit(3)
    game:run(0.5)
    game:edit("shield.lua", shield(70, ""))
    game:run(0.5)
    assert.equal(7, emitter:count())
  end)

  it("stays in an instance that has been stopped", function()
    local emitter, fx = played(shield(4, ""))
    fx:stop()
    game:edit("shield.lua", shield(70, ""))
    game:run(0.5)
    assert_all(emitter, 4, 1.5, 0)
  end)
end)
