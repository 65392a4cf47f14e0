local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local resources = assets.require("runtime.effect.schema.resources")
local MESH = assets.require("runtime.effect.shapes").modules.mesh

-- Gives birth with this GLSL in place of the mesh shape's.
local function lend(resource, glsl, width)
  local shape = mote.shape.mesh { file = "lent.obj", scale = width }
  local effect = mote.effect {
    emitters = { particle_lists.burst(2000, { shape = shape, direction = "outward", speed = 1 }) },
  }
  effect.emitters[1].shape.fields.file = resource
  specialising.always()
  local own, world = MESH.glsl, test_worlds.world()
  MESH.glsl = glsl
  local ok, fx = pcall(world.spawn, world, effect, { seed = 1 })
  MESH.glsl = own
  assert(ok, fx)
  world:update(0)
  return fx:emitter(1):particles()
end

-- Runs a GLSL vec4 of `$file` and `position` at points in a box. Each particle has the first three numbers as its
-- velocity's direction, and the last as `found`.
local function probe(resource, glsl, width)
  local start = ("position = (u - 0.5) * $scale; vec4 found = %s; outward = found.xyz;"):format(glsl)
  local particles = lend(resource, start, width)
  assert.equal(2000, #particles)
  for index, twin in ipairs(lend(resource, start .. " position = found.www;", width)) do
    particles[index].found = twin.position.x
  end
  return particles
end

describe("the asset buffer's GLSL", function()
  it("wraps a field of vectors", function()
    local field = mote.field {
      resolution = { 3, 4, 5 },
      fill = function(x, y, z)
        return x + 1, y, z
      end,
    }
    for _, p in ipairs(probe(resources.of_grid(field), "vec4(field_at($file, position, true), field_size($file).z)", 5)) do
      particle_lists.assert_vector(mote.math.normalize(p.position % 1 + { 1, 0, 0 }), p.velocity)
      assert.equal(5, p.found)
    end
  end)

  it("gives heights and their slopes", function()
    local field = mote.field {
      resolution = { 7, 4 },
      fill = function(u, v)
        return 3 * u * v + v
      end,
    }
    local glsl = "vec4(height_at($file, position.xy + 0.5).yz, 1.0, height_at($file, position.xy + 0.5).x)"
    for _, p in ipairs(probe(resources.of_grid(field), glsl, 1)) do
      local u, v = p.position.x + 0.5, p.position.y + 0.5
      particle_lists.assert_vector(mote.math.normalize { 3 * v, 3 * u + 1, 1 }, p.velocity)
      assert.near(3 * u * v + v, p.found, 1e-5)
    end
  end)

  it("gives a mesh's distances and normals, and far from it never too much", function()
    local path = scratch.folder():write("box.obj", assets.box({ -1, -2, -1 }, { 3, 1, 1 }))
    local over_top = 0
    for _, p in ipairs(probe({ kind = "resource", form = "distances", path = path }, "distance_at($file, position)", 8)) do
      local at = p.position
      local distance = mote.math.distance(at, mote.math.clamp(at, { -1, -2, -1 }, { 3, 1, 1 }))
      assert.is_true(p.found < distance + 0.02 and (distance == 0 or p.found > 0.7 * distance - 0.02))
      if at.y > 0.8 and math.abs(at.x - 1) < 1.7 and math.abs(at.z) < 0.7 then
        over_top = over_top + 1
        particle_lists.assert_vector({ 0, 1, 0 }, p.velocity, 1e-3)
        assert.is_true(at.y > 1.1 or math.abs(p.found - (at.y - 1)) < 1e-4)
      end
    end
    assert.is_true(over_top > 20)
  end)
end)
