--- Carves the stock meshes: mote script scripts/art/meshes.lua
local mote = require "mote"
local cross, dot, hash, normalize, vec3 = mote.math.cross, mote.math.dot, mote.math.hash, mote.math.normalize, mote.vec3

local FOLDER = (arg[0]:match "^.*[/\\]" or "") .. "../effects/meshes/"

--- A flat, convex face: its corners, anticlockwise from outside, and where each lies on a texture.
---@alias art.Facet { [integer]: mote.Vector, uv?: number[][] }

--- The part of a face that lies behind a plane.
---@param face art.Facet
---@param normal mote.Vector
---@param distance number
---@return art.Facet
local function clip(face, normal, distance)
  local kept = {}
  for index, from in ipairs(face) do
    local to = face[index % #face + 1]
    local a, b = dot(from, normal) - distance, dot(to, normal) - distance
    if a <= 0 then kept[#kept + 1] = from end
    if a * b < 0 then kept[#kept + 1] = from + (to - from) * (a / (a - b)) end
  end
  return kept
end

--- What is left of a block, about a unit across, when pieces are struck off it from all sides.
---@param seed integer
---@param cuts integer
---@param proportions mote.Vector
---@return art.Facet[]
local function stone(seed, cuts, proportions)
  local planes, faces = {}, {}
  for index = 1, cuts do
    local y, around = 1 - (2 * index - 1) / cuts, index * 2.4 + hash(seed, index, 1)
    local across = math.sqrt(1 - y * y)
    local normal = vec3(across * math.cos(around), y, across * math.sin(around))
    planes[index] = { normal = normal, distance = 0.34 + 0.16 * hash(seed, index, 2) }
  end
  for _, plane in ipairs(planes) do
    local centre, right = plane.normal * plane.distance, normalize(cross(vec3(0, 1, 0), plane.normal)) * 4
    local up = cross(plane.normal, right)
    local face = { centre + right, centre + up, centre - right, centre - up }
    for _, other in ipairs(planes) do
      if other ~= plane then face = clip(face, other.normal, other.distance) end
    end
    for index, corner in ipairs(face) do
      face[index] = corner * proportions
    end
    if #face >= 3 then faces[#faces + 1] = face end
  end
  return faces
end

--- Logs that lean together over the origin, with u running from the foot of each to its burning end.
---@return art.Facet[]
local function logs()
  local COUNT, SIDES, faces = 7, 9, {}
  for log = 1, COUNT do
    local turn = mote.rotation({ 0, 1, 0 }, (log + 0.4 * hash(log, 1)) / COUNT * 2 * math.pi)
    local foot, tip = vec3(0.42 + 0.1 * hash(log, 2), 0.04, 0), vec3(0.03, 0.14 + 0.16 * hash(log, 3), 0.06)
    local along = normalize(tip - foot)
    local function corner(centre, radius, side)
      local out = mote.rotation(along, side / SIDES * 2 * math.pi) * normalize(cross(along, vec3(0, 1, 0)))
      return turn * (centre + out * (radius * (0.85 + 0.3 * hash(log, side % SIDES, 4))))
    end
    local butt, point = { uv = {} }, { uv = {} }
    for side = 1, SIDES do
      local a, b = corner(foot, 0.055, side - 1), corner(foot, 0.055, side)
      local c, d = corner(tip, 0.04, side), corner(tip, 0.04, side - 1)
      local low, high = (side - 1) / SIDES, side / SIDES
      faces[#faces + 1] = { a, b, c, d, uv = { { 0, low }, { 0, high }, { 1, high }, { 1, low } } }
      butt[SIDES + 1 - side], butt.uv[side], point[side], point.uv[side] = a, { 0.02, low }, d, { 0.98, low }
    end
    faces[#faces + 1] = butt
    faces[#faces + 1] = point
  end
  return faces
end

--- Faces share no corners, so that each is shaded flat.
---@param name string
---@param faces art.Facet[]
local function save(name, faces)
  local file <close> = assert(io.open(FOLDER .. name .. ".obj", "wb"))
  assert(file:write "# Made by scripts/art/meshes.lua.\n")
  for _, face in ipairs(faces) do
    local corners = {}
    for index, corner in ipairs(face) do
      assert(file:write(("v %.4f %.4f %.4f\n"):format(corner.x, corner.y, corner.z)))
      if face.uv then assert(file:write(("vt %.3f %.3f\n"):format(table.unpack(face.uv[index])))) end
      corners[index] = (face.uv and "%d/%d" or "%d"):format(index - #face - 1, index - #face - 1)
    end
    assert(file:write("f ", table.concat(corners, " "), "\n"))
  end
end

save("rock", stone(1, 22, vec3(1.1, 0.85, 0.95)))
save("shard", stone(2, 10, vec3(1.2, 0.45, 0.75)))
save("logs", logs())
