-- Skinned meshes, and linear blend skinning on the CPU.
local mote = require("mote")

local skinning = {}

-- A matrix, by columns, that turns about Z and then moves.
function skinning.bone(angle, x, y, z)
  local c, s = math.cos(angle), math.sin(angle)
  return { c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, x or 0, y or 0, z or 0, 1 }
end

function skinning.transform(m, point)
  local x, y, z = point[1], point[2], point[3]
  return mote.vec3(
    m[1] * x + m[5] * y + m[9] * z + m[13],
    m[2] * x + m[6] * y + m[10] * z + m[14],
    m[3] * x + m[7] * y + m[11] * z + m[15]
  )
end

-- The lists of a unit square in the XY plane that one bone moves. Its uvs are its x and y.
function skinning.square()
  local corners, ones = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, { { 1 }, { 1 }, { 1 }, { 1 } }
  return { positions = corners, uvs = corners, triangles = { { 1, 2, 3 }, { 1, 3, 4 } }, joints = ones, weights = ones }
end

-- The same, as a script would write it.
skinning.SQUARE = [[mote.mesh { positions = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } },
  triangles = { { 1, 2, 3 }, { 1, 3, 4 } }, joints = { { 1 }, { 1 }, { 1 }, { 1 } },
  weights = { { 1 }, { 1 }, { 1 }, { 1 } } }]]

-- A script's function that gives the bones which move that square along X.
skinning.MOVED = "local function moved(x) return { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1 } } end "

-- Where the bones take one vertex of these lists.
function skinning.vertex(lists, index, bones)
  local sum, total = mote.vec3(0), 0
  for slot, joint in ipairs(lists.joints[index]) do
    local weight = lists.weights[index][slot]
    sum, total = sum + skinning.transform(bones[joint], lists.positions[index]) * weight, total + weight
  end
  return sum / total
end

return skinning
