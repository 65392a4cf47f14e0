-- A ball of hexagons and twelve pentagons, one unit across. All of a panel has the normal of its middle. Its u runs from 0
-- there to 1 at its rim, and its v is a random number of its own.
local mote = require "mote"
local cross, dot, normalize, vec3 = mote.math.cross, mote.math.dot, mote.math.normalize, mote.vec3

local GOLDEN = (1 + math.sqrt(5)) / 2

-- The triangles of an icosahedron, whose edges are 2 long.
local function icosahedron()
  local corners, faces = {}, {}
  for index = 0, 3 do
    local short, long = index % 2 * 2 - 1, (index // 2 * 2 - 1) * GOLDEN
    table.move({ vec3(0, short, long), vec3(short, long, 0), vec3(long, 0, short) }, 1, 3, #corners + 1, corners)
  end
  local function are_joined(a, b)
    return mote.math.distance(corners[a], corners[b]) < 2.1
  end
  for a = 1, 12 do
    for b = a + 1, 12 do
      for c = b + 1, 12 do
        if are_joined(a, b) and are_joined(b, c) and are_joined(c, a) then
          faces[#faces + 1] = { corners[a], corners[b], corners[c] }
        end
      end
    end
  end
  return faces
end

-- Cuts each triangle into four, on the unit sphere.
local function divide(faces)
  local parts = {}
  for _, face in ipairs(faces) do
    local a, b, c = normalize(face[1]), normalize(face[2]), normalize(face[3])
    local ab, bc, ca = normalize(a + b), normalize(b + c), normalize(c + a)
    table.move({ { a, ab, ca }, { b, bc, ab }, { c, ca, bc }, { ab, bc, ca } }, 1, 4, #parts + 1, parts)
  end
  return parts
end

local lists = { positions = {}, normals = {}, uvs = {}, triangles = {} }

local function add_wedge(middle, from, to)
  if dot(cross(from, to), middle) < 0 then
    from, to = to, from
  end
  local last, own = #lists.positions, mote.math.hash(middle * 50 + vec3(0.3, 0.3, 0.3))
  for index, corner in ipairs { middle, from, to } do
    lists.positions[last + index], lists.normals[last + index] = corner / 2, middle
    lists.uvs[last + index] = { index == 1 and 0 or 1, own }
  end
  lists.triangles[#lists.triangles + 1] = { last + 1, last + 2, last + 3 }
end

-- Each corner of a triangle is the middle of a panel, and the triangle's centre is where three panels meet.
for _, face in ipairs(divide(divide(icosahedron()))) do
  local centre = normalize(face[1] + face[2] + face[3])
  for index, middle in ipairs(face) do
    add_wedge(middle, centre, normalize(middle + face[index % 3 + 1]))
    add_wedge(middle, centre, normalize(middle + face[(index + 1) % 3 + 1]))
  end
end

return mote.mesh(lists)
