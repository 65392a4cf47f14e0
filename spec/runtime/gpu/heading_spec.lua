-- What is aligned to its velocity keeps its heading when it stops.
local assets = require("spec.support.assets")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local Z = { 0, 0, 1 }

-- Each is 16 long and 4 wide, and has its tip at the particle.
local FORMS = {
  sprite = function()
    return { sprite = "square", size = 4, aspect = 4, pivot = { 0, 0.5 } }
  end,
  mesh = function()
    return {
      mesh = scratch.folder():write("arrow.obj", assets.box({ -2, -16, -2 }, { 2, 0, 2 })),
      size = 1,
      lit = false,
    }
  end,
}

local POINTS_RIGHT = { 16, 30, 16, 4 }

local function wall(fields)
  return mote.collider.plane(test_worlds.with({ normal = { -1, 0, 0 } }, fields))
end

for _, way in ipairs { { "sprite", "shared" }, { "mesh", "shared" }, { "sprite", "specialised", " #slow" } } do
  describe(("a %s that is aligned to its velocity, in %s kernels%s"):format(way[1], way[2], way[3] or ""), function()
    before_each(way[2] == "shared" and specialising.never or specialising.always)

    -- It flies along +X, and would reach the origin in half a second.
    local function arrow(fields)
      local flight = { offset = { -10, 0, 0 }, velocity = { 20, 0, 0 }, align = "velocity" }
      flight.bursts, flight.lifetime = { { count = 1 } }, math.huge
      return test_worlds.with(test_worlds.with(flight, FORMS[way[1]]()), fields)
    end

    local function bounds_after(seconds, world, each)
      test_worlds.run(world, seconds, 30, each)
      return canvas.bounds(canvas.capture(world))
    end

    it("keeps its heading where it sticks, and where friction stops it", function()
      for _, material in ipairs { { stick = true }, { friction = 1 } } do
        local forces = { mote.force.gravity { 9, 0, 0 } }
        assert.same(
          POINTS_RIGHT,
          bounds_after(1, (canvas.world { arrow { forces = forces, colliders = { wall(material) } } }))
        )
      end
    end)

    it("keeps its heading when drag has stopped it", function()
      for _, stateless in ipairs { false, true } do
        local slowed = arrow { velocity = { 200, 0, 0 }, forces = { mote.force.drag(20) }, stateless = stateless }
        assert.same(POINTS_RIGHT, bounds_after(6, (canvas.world { slowed })))
      end
    end)

    it("keeps its heading when its `update` stops it, and follows its velocity again afterwards", function()
      local function update(p)
        if p.age > 0.48 then p.velocity = mote.vec3(0, p.age > 1.02 and 1e-3 or 0, 0) end
      end
      local world = canvas.world { arrow { update = update } }
      assert.same(POINTS_RIGHT, bounds_after(1, world))
      assert.same({ 30, 32, 4, 16 }, bounds_after(0.2, world))
    end)

    it("moves and turns with the world's collider that it is stuck in, and falls when that goes", function()
      local world = canvas.world { arrow() }
      local node = world:node { position = { 0, 0, 0 } }
      local collider = world:add_collider(wall { stick = true }, { node = node })
      assert.same(POINTS_RIGHT, bounds_after(1, world))
      local function slide(time)
        node:set_position { 0, -8 * time, 0 }
      end
      assert.same({ 16, 38, 16, 4 }, bounds_after(1, world, slide))
      local function turn(time)
        node:set_rotation(mote.rotation(Z, time * math.pi / 2))
      end
      assert.same({ 30, 40, 4, 16 }, bounds_after(1, world, turn))
      world:update(1 / 30)
      collider:destroy()
      world:set_gravity { 0, -0.01, 0 }
      assert.same({ 30, 24, 4, 16 }, bounds_after(0.2, world))
    end)
  end)
end

describe("a stuck arrow", function()
  it("points along a velocity that its `look` gives it", function()
    local function look(p)
      p.velocity = mote.vec3(0, 1, 0)
    end
    local arrow = canvas.square(FORMS.sprite())
    arrow.offset, arrow.velocity, arrow.align = { -10, 0, 0 }, { 20, 0, 0 }, "velocity"
    arrow.colliders, arrow.look = { wall { stick = true } }, look
    local world = canvas.world { arrow }
    test_worlds.run(world, 1)
    assert.same({ 30, 32, 4, 16 }, canvas.bounds(canvas.capture(world)))
  end)

  it("keeps its heading through a snapshot", function()
    local path = scratch.folder():write(
      "arrow.lua",
      [[local mote = require "mote"
      return mote.effect { emitters = { { bursts = { { count = 1 } }, lifetime = 9, offset = { -10, 0, 0 },
        velocity = { 20, 0, 0 }, align = "velocity", sprite = "square", size = 4, aspect = 4, pivot = { 0, 0.5 },
        colliders = { mote.collider.plane { normal = { -1, 0, 0 }, stick = true } } } } }]]
    )
    local saved, restored = test_worlds.world(), test_worlds.world()
    saved:spawn(path)
    test_worlds.run(saved, 1)
    restored:restore(saved:save())
    test_worlds.run(restored, 0.1)
    assert.same(POINTS_RIGHT, canvas.bounds(canvas.capture(restored)))
  end)
end)
