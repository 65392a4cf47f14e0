local Game = require("spec.support.game")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local function assert_raises_at(path, words, ok, message)
  assert.is_false(ok)
  assert.matches(words, message, 1, true)
  assert.equal(path .. ":2: ", message:sub(1, #path + 4))
end

-- An emitter's fields, and the words that must explain them.
local FIELDS = {
  { "colliders = { mote.collider.plane { normal = { 0, 0, 0 } } }", "normal must not be zero" },
  { "forces = { mote.force.vortex { axis = { 0, 0, 0 } } }", "axis must not be zero" },
  { "colliders = { mote.collider.sphere { raduis = 1 } }", 'unknown field "raduis" (did you mean "radius"?)' },
  { "colliders = { mote.collider.spere {} }", 'there is no mote.collider.spere (did you mean "sphere"?)' },
  { "colliders = { mote.collider.plane { inside = true } }", 'unknown field "inside"' },
  { "colliders = { mote.collider.sphere { radius = -1 } }", "radius must be 0 or more" },
  { "colliders = { mote.collider.box { size = 'big' } }", "size must be" },
  { "colliders = { mote.collider.box { rotation = 1 } }", "must be a rotation" },
  { "colliders = { mote.collider.box { kill = 1 } }", "true or false" },
  { "colliders = { mote.collider.box { friction = 0 / 0 } }", "not NaN" },
  { "colliders = { mote.collider.box { position = { 1e12, 0, 0 } } }", "within 1e+09 of the origin" },
  { "colliders = { mote.collider.mesh {} }", "file" },
  { "colliders = { mote.collider.mesh { file = 'absent.obj' } }", "absent.obj: cannot be read" },
  { "colliders = { mote.collider.heightmap { field = mote.field { resolution = { 2, 2, 2 } } } }", "2D" },
  { "colliders = { mote.force.drag(1) }", "must be a collider" },
  { "colliders = mote.collider.plane {}", "must be a list" },
  { "colliders = (function(t) for i = 1, 33 do t[i] = mote.collider.plane {} end return t end) {}", "32" },
  { "forces = { mote.collider.plane {} }", "must be a force" },
  { "forces = { mote.force.wind {} }", "velocity" },
  { "forces = { mote.force.attract { radius = 0 } }", "radius must be more than 0" },
  { "forces = { mote.force.attract { node = 3 } }", "node must be a string" },
  { "forces = { mote.force.turbulence { space = 'locl' } }", 'did you mean "local"?' },
  { "forces = { mote.force.field { field = mote.field { resolution = { 2, 2, 2 } } } }", "vectors" },
  { "radius = -1", "radius must be 0 or more" },
  { "wrap = {}", "size" },
  { "wrap = { size = -1 }", "0 or more" },
  { "stateless = true, colliders = { mote.collider.plane {} }", "colliders" },
  { "stateless = true, forces = { mote.force.turbulence {} }", "do its turbulence in `look`" },
}

describe("an effect is refused at its line, for", function()
  for _, case in ipairs(FIELDS) do
    it(case[1], function()
      local game = Game.new()
      local path =
        game:write("bad.lua", "\n" .. Game.script("return mote.effect { emitters = { { " .. case[1] .. " } } }"))
      assert_raises_at(path, case[2], pcall(game.world.spawn, game.world, path))
    end)
  end
end)

local CALLS = {
  { "world:add_force { 0, -1, 0 }", "must be a force" },
  { "world:add_force(mote.collider.plane {})", "must be a force" },
  { "world:add_collider()", "must be a collider" },
  { "world:add_collider(mote.collider.plane {}, { nod = 1 })", 'did you mean "node"?' },
  { "world:add_collider(mote.collider.plane {}, { node = floor })", "must be a mote.node" },
  { "world:add_collider(mote.collider.plane { node = 'ship' })", "a world binds no names" },
  { "world:add_collider(mote.collider.mesh { file = 'absent.obj' })", "absent.obj: cannot be read" },
  { "world:add_force(mote.force.drag(mote.range(1, 2)))", "amount must be plain" },
  { "world:add_force(mote.force.attract { position = { mote.param 'x', 0, 0 } })", "position must be plain" },
  { "for _ = 1, 33 do world:add_force(mote.force.drag(0)) end", "at most 32 forces" },
  { "for _ = 1, 32 do world:add_collider(mote.collider.plane {}) end", "at most 32 colliders" },
  { "floor:set { normal = { 0, 0, 0 } }", "normal must not be zero" },
  { "floor:set { bonce = 1 }", 'did you mean "bounce"?' },
  { "floor:set { bounce = mote.range(0, 1) }", "bounce must be plain" },
  { "floor:set(1)", "must be a table" },
  { "floor.set { bounce = 1 }", "call set with a colon" },
  { "floor:attach 'ship'", "must be a mote.node" },
  { "gone:set { amount = 1 }", "has been destroyed" },
  { "gone:destroy()", "has been destroyed" },
}

describe("a wrong call about a world's force or collider raises at its line, and the floor holds:", function()
  for _, call in ipairs(CALLS) do
    it(call[1], function()
      local game = Game.new()
      local world = game.world
      local emitter =
        world:spawn(mote.effect { emitters = { particle_lists.burst(1, { offset = { 0, 1, 0 } }) } }):emitter(1)
      local names = { mote = mote, world = world, gone = world:add_force(mote.force.drag(1)) }
      names.gone:destroy()
      names.floor = world:add_collider(mote.collider.plane {})
      local path = game:write("main.lua", "\n" .. call[1])
      assert_raises_at(path, call[2], pcall(assert(loadfile(path, "t", names))))
      world:set_gravity { 0, -10, 0 }
      game:run(1)
      particle_lists.assert_vector({ 0, 0, 0 }, emitter:particles()[1].position)
    end)
  end
end)

describe("params that make a collider or a force degenerate", function()
  it("lose no particle, and move none", function()
    local zero, nowhere = mote.param("zero"), mote.param("nowhere")
    local fields = {
      offset = { 0, 1, 0 },
      forces = { mote.force.vortex { axis = nowhere, radius = zero }, mote.force.turbulence { 0, scale = zero } },
      colliders = { mote.collider.plane { normal = nowhere }, mote.collider.box { size = nowhere, inside = true } },
    }
    local game = Game.new()
    local effect =
      mote.effect { params = { zero = 1, nowhere = { 0, 1, 0 } }, emitters = { particle_lists.burst(1, fields) } }
    local emitter = game.world:spawn(effect, { params = { zero = 0, nowhere = { 0, 0, 0 } } }):emitter(1)
    game:run(0.5)
    particle_lists.assert_vector({ 0, 1, 0 }, emitter:particles()[1].position)
  end)
end)
