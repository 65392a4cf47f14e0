local Game = require("spec.support.game")

describe("a reload's looks and forces", function()
  local game
  before_each(function()
    game = Game.new()
  end)

  it("show on the living before the next update", function()
    game:spawn("fire.lua", Game.emitter(Game.SQUARE .. 'color = "#ff0000"'))
    game:run(0.1)
    game:edit("fire.lua", Game.emitter(Game.SQUARE .. 'color = "#00ff00"'))
    assert.same({ 0, 255, 0 }, game:middle())
    game:edit("fire.lua", Game.emitter(Game.SQUARE .. 'color_over_life = mote.gradient { "#0000ff", "#0000ff" }'))
    assert.same({ 0, 0, 255 }, game:middle())
    game:edit("fire.lua", Game.emitter(Game.SQUARE .. "size_over_life = mote.curve { 0, 0 }"))
    assert.same({ 0, 0, 0 }, game:middle())
  end)

  it("move the living from then on", function()
    local fx = game:spawn("fire.lua", Game.emitter(Game.SQUARE))
    game:run(1)
    game:edit("fire.lua", Game.emitter(Game.SQUARE .. "forces = { mote.force.gravity { 0, -10, 0 } }"))
    game:run(1)
    assert.near(-5, fx:emitter(1):particles()[1].position.y, 1e-3)
    game:edit("fire.lua", Game.emitter(Game.SQUARE .. "forces = { mote.force.drag { amount = 2 } }"))
    game:run(1)
    assert.near(-10 * math.exp(-2), fx:emitter(1):particles()[1].velocity.y, 1e-3)
  end)

  local function tuned(numbers)
    return Game.effect((([[
      params = { heat = N },
      emitters = { {
        rate = 100 * N, bursts = { { time = N, count = 10 * N } }, lifetime = mote.range(N, 2 * N), mass = N,
        shape = mote.shape.sphere { radius = N }, speed = mote.choice { N, 2 }, spread = N, angle = N, spin = N,
        forces = { mote.force.gravity { 0, -N, 0 }, mote.force.drag { amount = N } },
        size = N, size_over_life = mote.curve { { 0, N }, { N / 4, 1 }, { 1, 0 } }, min_pixels = N - 1,
        color = { N / 4, 0, 1 }, color_over_life = mote.gradient { "#ffffff", { 1, 1, 1, N / 4 } },
        intensity = mote.param("heat", { from = 0, to = N }), layer = N,
      } } ]]):gsub("N", numbers)))
  end

  it("compile no shader when only numbers change", function()
    game:spawn("fire.lua", tuned("1"))
    game:run(0.1)
    game:middle()
    local compiles = game.world:stats().shader_compiles
    assert.is_true(compiles > 0)
    for _, number in ipairs { "2", "3.5", "1" } do
      game:edit("fire.lua", tuned(number))
      game:run(0.1)
      game:middle()
    end
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("compile no shader for a number that changes after the layout has", function()
    game:spawn("fire.lua", Game.emitter("rate = 100, lifetime = 1"))
    game:run(0.1)
    game:edit("fire.lua", Game.emitter("rate = 100, lifetime = mote.choice { 1, 2 }"))
    game:run(0.1)
    game:middle()
    local compiles = game.world:stats().shader_compiles
    game:edit("fire.lua", Game.emitter("rate = 100, lifetime = mote.choice { 1, 3 }"))
    game:run(0.1)
    game:middle()
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("compile no shader when a size in pixels changes", function()
    local fields = 'rate = 100, blend = "add", size_unit = "pixels", size = '
    game:spawn("fire.lua", Game.emitter(fields .. 1))
    game:run(0.1)
    game:middle()
    local compiles = game.world:stats().shader_compiles
    for _, size in ipairs { 2, 5, 300, 1 } do
      game:edit("fire.lua", Game.emitter(fields .. size))
      game:run(0.1)
      game:middle()
    end
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)
end)
