local Game = require("spec.support.game")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local FILES = {
  ["spray.lua"] = [[local starts = 0
    return mote.effect { params = { heat = 1 },
      emitters = { { rate = mote.param("heat", { from = 0, to = 30 }), duration = 3, lifetime = 0.8, speed = 1, spread = 3 } },
      on_start = function(fx)
        starts = starts + 1
        fx:task(function() mote.wait(1.2); fx:emitter(1):emit(starts + 2) end)
      end }]],
  ["owner.lua"] = [[return mote.effect { params = { power = 1 },
      effects = {
        { effect = "spray.lua", name = "now", position = { 1, 0, 0 }, params = { heat = mote.param "power" } },
        { effect = "spray.lua", name = "late", delay = 1.51 },
        { effect = "spray.lua", name = "gone" },
        { name = "inline", effect = mote.effect { effects = { { effect = mote.effect { emitters = {
          { rate = 4, duration = 3, lifetime = 0.3, speed = 2, spread = 1, on_death = { event = "pop" } } } } } } } },
        { effect = "spray.lua", name = "hit", active = false, delay = 0.3, params = { heat = mote.param "power" } },
      },
      on_event = function(fx, _, e) fx:spawn("hit", { position = e.position, space = "world" }) end }]],
  ["ice.lua"] = [[return mote.variant("owner.lua", function(def)
      for _, name in ipairs { "late", "hit" } do
        def:effect(name).effect = mote.variant(def:effect(name).effect, function(inner) inner:emitter(1).speed = 5 end)
      end
    end)]],
}

local function list_particles(fx, into)
  for _, emitter in ipairs(fx:emitters()) do
    for _, p in ipairs(emitter:particles()) do
      into[#into + 1] = ("%s %d %a %a %a"):format(fx.name, p.id, p.position.x, p.position.y, p.age)
    end
  end
  for _, child in ipairs(fx:effects()) do
    list_particles(child, into)
  end
  return into
end

local function play(world)
  local fx = world:find("fx")
  test_worlds.run(world, 1.5, 60, function(time)
    fx:set_position { time, 0, 0 }
    fx:set("power", 1 + time)
  end)
  assert.same({}, world:errors())
  return list_particles(fx, {})
end

describe("nested effects in a snapshot", function()
  local game
  before_each(function()
    game = Game.new()
    for name, text in pairs(FILES) do
      game:write(name, Game.script(text))
    end
  end)

  for _, file in ipairs { "owner.lua", "ice.lua" } do
    it("go on to the last bit, in the same world or a new one, for " .. file, function()
      local fx = game.world:spawn(game.folder:path(file), { name = "fx", once = true })
      fx:set_time_scale(1.25)
      fx:effect("now"):set_time_scale(0.5)
      fx:effect("gone"):destroy()
      game:run(0.8)
      local bytes, expected = game.world:save(), play(game.world)
      assert.is_true(#expected > 100)
      for _, world in ipairs { game.world, test_worlds.world() } do
        world:restore(bytes)
        assert.same(expected, play(world))
        assert.equal(#game.world._core:list_effects(), #world._core:list_effects())
        world:advance(12)
        assert.equal(0, world:stats().instances)
      end
    end)
  end

  it("keep their own settings apart from their owner's", function()
    local fx = game.world:spawn(game.folder:path("owner.lua"), { name = "fx" })
    fx:effect("gone"):pause()
    fx:pause()
    game.world:restore(game.world:save())
    fx = game.world:find("fx")
    game:run(0.1)
    fx:resume()
    game:run(0.1)
    assert.near(0.1, fx:effect("now"):time(), 1e-9)
    assert.equal(0, fx:effect("gone"):time())
  end)

  it("follow their entries as the file now has them", function()
    game.world:spawn(game.folder:path("owner.lua"), { name = "fx" })
    game:run(0.2)
    local bytes, world = game.world:save(), test_worlds.world()
    local entries =
      '{ effect = "spray.lua", name = "now", position = { 4, 0, 0 } }, { effect = "spray.lua", name = "new" }'
    game:write("owner.lua", Game.effect("effects = { " .. entries .. " }"))
    world:restore(bytes)
    local fx = world:find("fx")
    assert.same(
      { 2, 6, mote.vec3(4, 0, 0) },
      { #fx:effects(), fx:effect("now"):emitter(1):count(), fx:effect("now"):position() }
    )
    assert.equal(3, world:stats().instances)
  end)
end)
