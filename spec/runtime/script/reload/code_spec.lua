local Game = require("spec.support.game")
local driver = require("spec.support.driver")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local CLOUD =
  "bursts = { { count = %d } }, lifetime = 100, shape = mote.shape.box { size = 4 }, speed = 1, spread = 3, "

describe("a reload of per-particle Lua", function()
  local game

  before_each(function()
    game = Game.new()
  end)

  after_each(driver.restore)

  local function spawn(count, fields)
    return game:spawn("cloud.lua", Game.emitter(CLOUD:format(count) .. fields)):emitter(1)
  end

  local function edit(fields)
    game:edit("cloud.lua", Game.emitter(CLOUD:format(1) .. fields))
  end

  it("adds an attribute and changes update under 100,000 particles, and none is lost or moved", function()
    local emitter = spawn(100000, "attributes = { heat = 0 }, update = function(p, dt) p.heat = p.heat + p.id * dt end")
    game:run(0.1)
    local before = emitter:particles()
    edit([[attributes = { heat = 5, age_seen = -1, drift = { 1, 2, 3 } },
      update = function(p) p.age_seen, p.velocity = p.age, p.velocity * 0 end]])
    local after = emitter:particles()
    game.world:update(1 / 60)
    local later = emitter:particles()
    assert.same({ 100000, 100000, 100000 }, { #before, #after, #later })
    local drift = mote.vec3(1, 2, 3)
    for index, p in ipairs(before) do
      local same, stepped = after[index], later[index]
      local kept = same.id == p.id and same.position == p.position and same.velocity == p.velocity and same.age == p.age
      local filled = same.heat == p.heat and same.age_seen == -1 and same.drift == drift
      local updated = stepped.position == p.position
        and stepped.heat == p.heat
        and math.abs(stepped.age_seen - 0.1) < 1e-5
      if not (kept and filled and updated) then
        assert.same(p, same)
        error("particle " .. p.id)
      end
    end
    assert.near(9999.9, before[100000].heat, 0.01)
  end)

  it("drops an attribute that is gone, and starts afresh one whose type changed", function()
    local emitter =
      spawn(100, "attributes = { a = 0, b = 0, c = 0 }, init = function(p) p.a, p.b, p.c = 1, 2, p.id end")
    game:run(0.1)
    edit("attributes = { b = true, c = 0 }")
    particle_lists.assert_all(emitter:particles(), function(_, p)
      return p.a == nil and p.b == true and p.c == p.id
    end)
  end)

  it("compiles nothing for a number in a function or an upvalue, a comment or a name", function()
    local function text(comment, name, pull, power)
      return Game.script(([[%s
        local PULL = %s
        local function push(%s) return %s ^ %s * PULL end
        return mote.effect { emitters = { { bursts = { { count = 1 } }, lifetime = 9, attributes = { a = 0 },
          update = function(p) p.a = push(p.id + 2) end } } }]]):format(comment, pull, name, name, power))
    end
    local emitter = game:spawn("tuned.lua", text("", "x", "2", "2")):emitter(1)
    game:run(0.1)
    assert.equal(8, emitter:particles()[1].a)
    local compiles = game.world:stats().shader_compiles
    game:edit("tuned.lua", text("-- A note.\n\n", "float", "-0.5", "3"))
    game:run(0.1)
    assert.same({ -4, compiles }, { emitter:particles()[1].a, game.world:stats().shader_compiles })
  end)

  it("applies a saved helper module", function()
    game:write("rule.lua", "return { value = function() return 1 end }")
    local text = 'local rule = require "rule"; return mote.effect { emitters = { { bursts = { { count = 1 } }, '
      .. "attributes = { a = 0 }, update = function(p) p.a = rule.value() end } } }"
    local emitter = game:spawn("ruled.lua", Game.script(text)):emitter(1)
    game:run(0.1)
    game:edit("rule.lua", "return { value = function() return math.max(2, 3) end }")
    game:run(0.1)
    assert.equal(3, emitter:particles()[1].a)
  end)

  it("lets new code lengthen the lives of the living", function()
    local emitter = game:spawn("short.lua", Game.emitter("bursts = { { count = 200 } }")):emitter(1)
    game:run(0.5)
    game:edit("short.lua", Game.emitter("update = function(p) p.lifetime = 2 end"))
    game:run(1.4)
    assert.equal(200, emitter:count())
    game:run(0.2)
    assert.equal(0, emitter:count())
  end)

  it("keeps live the channels that code does not write", function()
    local fields = Game.SQUARE .. "update = function(p) p.color.g = 1 end, color = "
    game:spawn("square.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
    game:run(0.1)
    game:edit("square.lua", Game.emitter(fields .. '"#ff0000"'))
    assert.same({ 255, 0, 0 }, game:middle())
    game:run(0.1)
    game:edit("square.lua", Game.emitter(fields .. '"#0000ff"'))
    assert.same({ 0, 255, 255 }, game:middle())
  end)

  it("runs the last good function after a save that is refused", function()
    local emitter = spawn(1, "attributes = { a = 0 }, update = function(p) p.a = p.a + 1 end")
    game:run(0.5)
    game:save("cloud.lua", Game.emitter("update = function(p)\n while true do end -- here\n end"))
    game:assert_error("cloud.lua", "while")
    game:run(0.5)
    assert.equal(60, emitter:particles()[1].a)
  end)

  it("blames a driver's error on the line of Lua", function()
    spawn(1, "")
    driver.edit(1, "update", function(code)
      return (code:gsub("cos%(", "undeclared_name("))
    end)
    game:save(
      "cloud.lua",
      Game.emitter([[update = function(p)
      p.velocity.x = p.age
      p.velocity.y = math.cos(p.age) -- here
      p.velocity.z = p.age * 2
    end]])
    )
    game:assert_error("cloud.lua", "undeclared_name")
  end)
end)
