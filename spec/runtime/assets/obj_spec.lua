local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local CORNERS = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n"
local CLEAN = CORNERS .. "f 1 2 3\nf 1 3 4\n"

local function shape_of(text)
  return mote.shape.mesh { file = scratch.folder():write("mesh.obj", text) }
end

describe("an .obj", function()
  it("reads the same however it was written", function()
    local world = test_worlds.world()
    local function births(text)
      local emitter = particle_lists.burst(50, { shape = shape_of(text), direction = "outward", speed = 1 })
      local fx = world:spawn(mote.effect { emitters = { emitter } }, { seed = 1 })
      world:update(0)
      return particle_lists.bytes(fx:emitter(1))
    end
    local clean = births(CLEAN)
    assert.not_equal(clean, births(CORNERS .. "f 1 2 3\n"))
    for name, text in pairs {
      crlf = CLEAN:gsub("\n", "\r\n"),
      cr = CLEAN:gsub("\n", "\r"),
      marked = "\239\187\191" .. CLEAN,
      utf16 = "\255\254" .. CLEAN:gsub(".", "%0\0"),
      big_endian = "\254\255" .. CLEAN:gsub(".", "\0%0"),
      unended = CLEAN:sub(1, -2),
      spaced = CLEAN:gsub(" ", " \t "):gsub("\n", "  \n\n  "),
      commented = "# made in C:\\\n" .. CLEAN:gsub("\n", "# f 9 9 9\n"),
      continued = CLEAN:gsub(" 2 ", " \\\r\n2\\ \n"),
      negative = CORNERS .. "f -4 -3 -2\nv 9 9 9\nf -5 -3 -2\n",
      polygon = CORNERS .. "f 1 2 3 4\n",
      faces_first = "f 1 2 3 4\n" .. CORNERS,
      corner_forms = CORNERS .. "vt 0 0\nvn 0 0 7\nf 1/1 2/1/1 3//1\nf 1/-1/-1 3// 4\n",
      absent_parts = CORNERS .. "f 1/5/5 2/6/6 3/7/7 4/8/8\n",
      colours = CORNERS:gsub("\n", " 0.5 0.5 1\n") .. "f 1 2 3 4\n",
      spelled = "v -0 .0 0.\nv +2 0e5 0\nv 0.2E+1 100e-2 0\nv 0 1.000000000000000000000000 0\nf 1 2 3 4\n",
      other_statements = "mtllib a b.mtl\no caf\233\ng\ns off\nusemtl x\nvp 1\nl 1 2\n" .. CLEAN,
      flat_faces = CLEAN .. "f 1 1 2\nf 1 2 1 2\n",
    } do
      assert(clean == births(text), name)
    end
  end)

  it("fills a concave face and nothing else, from whichever corner it starts", function()
    local outline = { { 0, 0 }, { 3, 0 }, { 3, 2 }, { 2, 2 }, { 2, 1 }, { 1, 1 }, { 1, 2 }, { 0, 2 }, { 0, 1 } }
    for first = 1, #outline, 2 do
      local corners = {}
      for index = 1, #outline do
        local at = outline[(first + index) % #outline + 1]
        corners[index] = { at[1], 0, at[2] }
      end
      local particles =
        particle_lists.born(4000, { shape = shape_of(assets.face(corners)), direction = "outward", speed = 1 })
      particle_lists.assert_all(particles, function(at, p)
        return not (math.abs(at.x - 1.5) < 0.499 and at.z > 1.001) and p.velocity.y < -0.999
      end)
      particle_lists.assert_share(3 / 5, particles, function(at)
        return at.z < 1
      end)
    end
  end)

  it("is refused at the line that is wrong", function()
    for _, case in ipairs {
      { CORNERS .. "f 1 2 5", 5, '"5" is out of range: there are 4 "v" lines' },
      { CORNERS .. "\r\n\r\nf 0 1 2", 7, "which count from 1" },
      { "v 0 0 0\nf -1 -2 -3\n" .. CORNERS, 2, 'there are 1 "v" lines before this one' },
      { CORNERS .. "f 1 2 \\\n99999999999999999999", 6, "out of range" },
      { CORNERS .. "vn 0 0 1\nf 1//1 2//2 3//1", 6, 'there are 1 "vn" lines' },
      { CORNERS .. "vt 0 0\nf 1/1 2/2 3/1", 6, 'there are 1 "vt" lines' },
      { CORNERS .. "f 1 2.5 3", 5, '"2.5" is not an index' },
      { CORNERS .. "f 1 /2 3", 5, "names no vertex" },
      { CORNERS .. "f 1 2", 5, "a face needs three corners, and this has 2" },
      { CORNERS .. "f" .. (" 1"):rep(65537), 5, "a face may have 65536 corners" },
      { "v 0 0 0\nv 1 2", 2, '"v" needs three numbers, and has 2' },
      { "v 0 nan 0", 1, '"nan" is not a number' },
      { "v 0,5 1,5 2", 1, '"0,5" is not a number' },
      { "v 1e 0 0", 1, '"1e" is not a number' },
      { "v 1e10 0 0", 1, "too large" },
      { "", 0, "there is no face" },
      { CORNERS .. "f 1 2 2", 0, "there is no face with an area" },
      { "v\0 \0", 0, "UTF-16 with no byte-order mark" },
    } do
      local mesh, reason, line = assets.read("surface", case[1])
      assert.is_nil(mesh)
      assert.matches(case[3], reason, 1, true)
      assert.equal(case[2], line, reason)
    end
  end)

  it("is refused past two million triangles", function()
    local mesh, reason, line = assets.read("surface", CORNERS .. ("f 1 2 3 4\n"):rep(1000001))
    assert.same({ nil, "a mesh may have 2 million triangles", 1000005 }, { mesh, reason, line })
  end)

  it("is refused if its concave faces would take too long", function()
    local corners = {}
    for index = 1, 20000 do
      local angle, radius = index / 20000 * 2 * math.pi, 1 + index % 2
      corners[index] = { radius * math.cos(angle), radius * math.sin(angle), 0 }
    end
    assert.matches("export them as triangles", select(2, assets.read("surface", assets.face(corners))), 1, true)
  end)
end)
