local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local function mesh(text, scale)
  return mote.shape.mesh { file = scratch.folder():write("mesh.obj", text), scale = scale }
end

local function image(picture, size)
  return mote.shape.image { file = scratch.folder():write("shape.png", assets.png(picture)), size = size }
end

-- Each must be on a face of the box, and be leaving it at 1 m/s.
local function assert_leave_box(particles, centre, half)
  particle_lists.assert_all(particles, function(at, p)
    local axis = math.abs(p.velocity.x) > 0.999 and 1 or math.abs(p.velocity.y) > 0.999 and 2 or 3
    return math.abs((at[axis] - centre[axis]) * p.velocity[axis] - half[axis]) < 1e-4
  end)
end

describe("a mesh shape", function()
  for _, stateless in ipairs { false, true } do
    it("shares births by area, and sends them out along its normals" .. (stateless and ", stateless" or ""), function()
      local shape = mesh(assets.box({ 5, 0, 0 }, { 6, 2, 4 }), 2)
      local particles =
        particle_lists.born(20000, { shape = shape, direction = "outward", speed = 1, stateless = stateless })
      assert_leave_box(particles, { 11, 2, 4 }, { 1, 2, 4 })
      for axis, area in ipairs { 8, 4, 2 } do
        particle_lists.assert_share(area / 28, particles, function(_, p)
          return p.velocity[axis] > 0.999
        end)
      end
    end)
  end

  it("is uniform within and across triangles of many sizes", function()
    local strips = {}
    for index = 1, 30 do
      local left, right = ((index - 1) / 30) ^ 3, (index / 30) ^ 3
      strips[index] = assets.face { { left, 0, 0 }, { right, 0, 0 }, { right, 1, 0 }, { left, 1, 0 } }
    end
    particle_lists.assert_uniform(particle_lists.born(20000, { shape = mesh(table.concat(strips)) }), function(at)
      return at.x, at.y
    end)
  end)

  it("blends the file's normals, unless they do not point out of their face", function()
    local square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn %s\nvn %s\nf 1//1 2//2 3//2 4//1"
    local fields = { shape = mesh(square:format("-1 0 1", "1 0 1")), direction = "outward", speed = 1 }
    particle_lists.assert_all(particle_lists.born(100, fields), function(at, p)
      return math.abs(p.velocity.x / p.velocity.z - (2 * at.x - 1)) < 1e-4
    end)
    fields.shape = mesh(square:format("0 0 -1", "1 0 0"))
    particle_lists.assert_all(particle_lists.born(100, fields), function(_, p)
      return p.velocity.z > 0.999
    end)
  end)

  it("is flattened in 2D", function()
    particle_lists.assert_all(
      particle_lists.born(100, { shape = mesh(assets.box({ 1, 1, 1 }, { 2, 2, 2 })), plane = "xy" }),
      function(at)
        return at.z == 0 and at.x > 0.999 and at.y > 0.999
      end
    )
  end)

  it("reads other people's meshes", function()
    local cube, cow =
      assets.shared("meshes/cube.obj", pending), assets.shared("meshes/spot_quadrangulated.obj", pending)
    local fields = { shape = mote.shape.mesh(cube), direction = "outward", speed = 1 }
    assert_leave_box(particle_lists.born(2000, fields), { 7, 1.5, 0 }, { 1.5, 1.5, 1.5 })

    local file <close> = assert(io.open(cow, "rb"))
    local beside = assets.face { { 9, 0, 0 }, { 9, 2, 0 }, { 9, 2, 2 }, { 9, 0, 2 } }
    particle_lists.assert_share(
      5.71 / 9.71,
      particle_lists.born(50000, { shape = mesh(file:read("a") .. "\n" .. beside) }),
      function(at)
        return at.x < 8
      end
    )
  end)
end)

describe("an image shape", function()
  -- Red and clear above, faint green and blue below.
  local PICTURE = { type = "rgba", width = 2, { 255, 0, 0, 255, 9, 9, 9, 0 }, { 0, 128, 0, 51, 0, 0, 255, 204 } }

  local function note_color(p)
    p.seen = mote.vec4(p.color)
  end

  for _, stateless in ipairs { false, true } do
    it("is as dense as its alpha, and multiplies the colour" .. (stateless and ", stateless" or ""), function()
      local particles = particle_lists.born(10000, {
        shape = image(PICTURE, { 4, 2 }),
        color = { 0.5, 1, 1, 0.25 },
        stateless = stateless,
        attributes = { seen = mote.vec4() },
        init = note_color,
      })
      for _, pixel in ipairs {
        { -1, -1, 0.5, { 0.5, 0, 0 } },
        { -1, 1, 0.1, { 0, 128 / 255, 0 } },
        { 1, 1, 0.4, { 0, 0, 1 } },
      } do
        local within = {}
        particle_lists.assert_share(pixel[3], particles, function(at, p)
          if at.x * pixel[1] <= 0 or at.z * pixel[2] <= 0 then return false end
          particle_lists.assert_vector(pixel[4], p.seen)
          assert.same({ 0, 0.25 }, { at.y, p.seen.w })
          within[#within + 1] = p
          return true
        end)
        particle_lists.assert_uniform(within, function(at)
          return math.abs(at.x) / 2, math.abs(at.z)
        end)
      end
    end)

    it("reads upright in 2D" .. (stateless and ", stateless" or ""), function()
      local fields = { shape = image(PICTURE, 2), plane = "xy", sprite = "square", size = 0.3, stateless = stateless }
      local world = test_worlds.spawn(particle_lists.burst(3000, fields))
      world:update(0)
      local picture =
        world:capture { width = 16, height = 16, camera = mote.camera { position = { 0, 0, 5 }, height = 2 } }
      assert.same({ 255, 0, 0, 255 }, { picture:pixel(4, 4) })
      assert.same({ 0, 0, 0, 255 }, { picture:pixel(12, 4) })
      assert.same({ 0, 128, 0, 255 }, { picture:pixel(4, 12) })
      assert.same({ 0, 0, 255, 255 }, { picture:pixel(12, 12) })
    end)
  end

  it("keeps its proportions, given one number", function()
    particle_lists.assert_uniform(
      particle_lists.born(4000, { shape = image({ type = "grey", width = 3, { 1, 2, 3 } }, 6) }),
      function(at)
        return at.x / 6 + 0.5, at.z / 2 + 0.5
      end
    )
  end)

  it("is refused if it is all clear, or too large", function()
    for words, picture in pairs {
      ["shape.png: every pixel is clear"] = { type = "grey_alpha", width = 1, { 255, 0 } },
      ["5000x5000 pixels are too many"] = { type = "grey", width = 5000, height = 5000 },
    } do
      assert.error_matches(function()
        test_worlds.spawn { shape = image(picture) }
      end, words, 1, true)
    end
  end)
end)
