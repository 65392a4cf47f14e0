local Game = require("spec.support.game")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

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
  local READS = "init = function(p, env) p.position.x = env.params.reach end"
  local function made_endless(x)
    local fields = ("offset = { %d, 0, 0 }, init = function(p) p.lifetime = math.huge end"):format(x)
    return (shield(4, fields):gsub("lifetime = math.huge,", ""))
  end
  for name, case in pairs {
    ["default of a param that `init` reads"] = {
      shield(4, READS),
      (shield(4, READS):gsub("reach = 2", "reach = 6")),
      4,
      6,
    },
    ["offset, where `init` makes it endless,"] = { made_endless(1), made_endless(3), 4, 3 },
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

  it("stays when the default of a param that its `init` does not read is changed", function()
    local emitter = played(shield(4, PLACED:format(1)))
    game:edit("shield.lua", (shield(4, PLACED:format(1)):gsub("reach = 2", "reach = 6")))
    game:run(0.5)
    assert_all(emitter, 4, 1.5, 1)
  end)

  describe("with children that never die", function()
    local function family(changes)
      local text = [[emitters = {
        { bursts = { { count = 3 } }, offset = { $x, 0, 0 }, lifetime = math.huge, on_birth = { emit = "ring", count = $count } },
        { name = "ring", lifetime = math.huge, offset = { $ring_x, 0, 0 }, on_birth = { emit = "gem" } },
        { name = "gem", lifetime = math.huge },
        $more
      }]]
      local fields = test_worlds.with({ x = 0, count = 2, ring_x = 0, more = "" }, changes)
      return Game.effect((text:gsub("%$([%l_]+)", fields)))
    end

    local function assert_family(fx, count, age, x)
      assert_all(fx:emitter("ring"), count, age, x)
      assert_all(fx:emitter("gem"), count, age, x)
    end

    for name, case in pairs {
      ["the parent's offset"] = { { x = 4 }, 6, 4 },
      ["the count of children"] = { { count = 5 }, 15, 0 },
      ["the child's offset"] = { { ring_x = 2 }, 6, 2 },
    } do
      it(("fires afresh with all its descendants when %s is changed"):format(name), function()
        local emitter, fx = played(family {})
        game:edit("shield.lua", family(case[1]))
        game:run(0.5)
        assert.equal(3, emitter:count())
        assert_family(fx, case[2], 0.5, case[3])
      end)
    end

    it("takes their other parents with it, and leaves the emitters that are not related", function()
      local more =
        '{ bursts = { { count = 1 } }, on_birth = { emit = "gem" } }, { bursts = { { count = 1 } }, lifetime = math.huge }'
      local _, fx = played(family { more = more })
      game:edit("shield.lua", family { more = more, count = 1 })
      game:run(0.5)
      assert_all(fx:emitter("gem"), 4, 0.5, 0)
      assert_all(fx:emitter(5), 1, 1.5, 0)
    end)

    it("stays where the game has emitted some of them", function()
      local emitter, fx = played(family {})
      fx:emitter("gem"):emit(2)
      game:run(0.5)
      game:edit("shield.lua", family { x = 4 })
      game:run(0.5)
      assert_all(emitter, 3, 2, 0)
      assert.equal(8, fx:emitter("gem"):count())
    end)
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
