local Game = require("spec.support.game")
local assets = require("spec.support.assets")
local particle_lists = require("spec.support.particle_lists")

local near = particle_lists.assert_vector

describe("a reload of forces and colliders", function()
  local game, fx
  before_each(function()
    game = Game.new()
    game.world:set_gravity { 0, -10, 0 }
  end)

  local function script(fields)
    return Game.emitter(Game.SQUARE .. fields)
  end

  local function start(fields, options)
    fx = game:spawn("drop.lua", script(fields), options)
    game.world:update(0)
  end

  local function after(seconds)
    game:run(seconds)
    return fx:emitter(1):particles()[1]
  end

  it("applies new numbers to the living, and compiles nothing", function()
    local FIELDS = [[radius = %g, forces = { mote.force.wind { { %g, 0, 0 }, amount = 10 } },
      colliders = { mote.collider.plane { position = { 0, %g, 0 }, friction = %g } }]]
    start(FIELDS:format(0.1, 2, -0.5, 0))
    near({ 2, 0, 0 }, after(2).velocity)
    local compiles = game.world:stats().shader_compiles
    game:edit("drop.lua", script(FIELDS:format(0.25, 4, -1, 1)))
    local p = after(2)
    assert.near(-0.75, p.position.y, 1e-4)
    near({ 3, 0, 0 }, p.velocity)
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("stops the living at a new collider, and lets them go when it is taken away", function()
    start("")
    after(0.5)
    game:edit("drop.lua", script("colliders = { mote.collider.plane { position = { 0, -3, 0 }, stick = true } }"))
    near({ 0, -3, 0 }, after(1).position)
    game:edit("drop.lua", script(""))
    near({ 0, -8, 0 }, after(1).position, 1e-3)
  end)

  it("keeps a collider on its bound node when another name comes before it", function()
    local FLOOR = 'colliders = { mote.collider.plane { node = "floor" } }'
    start(FLOOR, { nodes = { floor = game.world:node { position = { 0, -2, 0 } } } })
    game:edit("drop.lua", script('forces = { mote.force.attract { node = "magnet", strength = 0 } }, ' .. FLOOR))
    near({ 0, -2, 0 }, after(1).position)
  end)

  it("follows the file of a height map", function()
    local function ground(level)
      return assets.png { type = "grey", width = 2, { level, level }, { level, level } }
    end
    game:write("ground.png", ground(255))
    start('colliders = { mote.collider.heightmap { field = "ground.png", size = 5, position = { 0, -6, 0 } } }')
    near({ 0, -1, 0 }, after(1).position)
    game:edit("ground.png", ground(51))
    near({ 0, -5, 0 }, after(1).position)
  end)

  it("keeps the old collider through a broken save", function()
    start("colliders = { mote.collider.plane { position = { 0, -1, 0 } } }")
    game:save("drop.lua", script("colliders = {\nmote.collider.plane { normal = { 0, 0, 0 } } -- here\n}"))
    game:assert_error("drop.lua", "normal must not be zero")
    near({ 0, -1, 0 }, after(1).position)
  end)
end)
