local host = require("host_gl")
local hosting = require("spec.support.hosting")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local CUBE = require("lfs").currentdir() .. "/spec/fixtures/meshes/cube.obj"
local SIDE, GL_NO_ERROR, with = 32, 0, test_worlds.with

-- The eye is at z = 5, and its depth buffer holds one over the distance. At z = 0, a metre is 4 pixels.
local CAMERA = mote.camera.matrices {
  view = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1 },
  projection = { 1.25, 0, 0, 0, 0, 1.25, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0 },
  reversed_z = true,
  zero_to_one = true,
}

local ONE = { bursts = { { count = 1 } }, lifetime = 2, intensity_over_life = mote.curve { 1, 0 } }

-- After a second, each is half as bright as white, and covers x from -2 to 2 and y from -0.5 to 0.5, at z = 0.
local TURNING = {
  size = 1,
  scale = { 1, 8, 0.001 },
  scale_over_life = mote.curve { { 1, 1, 1 }, { 1, 0, 1 } },
  angular_velocity = { 0, 0, math.pi },
  spin_over_life = mote.curve { 0, 2 },
}
local BARS = {
  sprite = with(with(ONE, TURNING), { sprite = "square" }),
  mesh = with(with(ONE, TURNING), { mesh = CUBE, lit = false }),
  trail = with(ONE, {
    sprite = "square",
    size = 1,
    trail = { length = 1, head = false },
    look = function(p)
      p.position = mote.vec3(4 * p.age - 2, 0, 0)
    end,
  }),
}

-- It gives 0.5 to what faces it at the middle of pixel 17, 16.
local LAMP = { bursts = { { count = 1 } }, lifetime = 2, size = 0, offset = { 0.375, 0.125, 2 } }
LAMP.light = { intensity = 2, range = 1000 }

describe("in a host's multisampled framebuffer with reversed Z", function()
  after_each(hosting.close_all)

  for name, bar in pairs(BARS) do
    for lit, expected in pairs { [false] = 0.5, [true] = 0.25 } do
      it(("a %s is placed, hidden by a wall and %s"):format(name, lit and "lit by a particle" or "dimmed"), function()
        hosting.open()
        local world = test_worlds.world()
        world:light { kind = "ambient", intensity = 0 }
        world:spawn(mote.effect { emitters = { with(bar, { lit = lit }), LAMP } })
        test_worlds.run(world, 1)
        local id = host.bind(SIDE, "rgba16f", 4, 1 / 6, "32f")
        host.wall(1 / 4, 0, 12)
        local before = host.state()
        world:draw(CAMERA, mote.framebuffer { id = id })
        assert.same(before, host.state())
        assert.near(expected, host.red(17, 16), 0.01)
        for _, pixel in ipairs { { 12, 14 }, { 23, 17 } } do
          assert.is_true(host.red(table.unpack(pixel)) > 0.05)
        end
        for _, pixel in ipairs { { 11, 16 }, { 24, 16 }, { 17, 18 }, { 17, 13 } } do
          assert.equal(0, host.red(table.unpack(pixel)))
        end
        assert.equal(GL_NO_ERROR, host.error())
      end)
    end
  end
end)
