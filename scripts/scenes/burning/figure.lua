-- A figure that faces +X, as one skinned mesh. Each part of it is a tube that is stretched over a few rings.
local mote = require "mote"
local skeleton = require "skeleton"
local cross, normalize, smoothstep, vec3 = mote.math.cross, mote.math.normalize, mote.math.smoothstep, mote.vec3

local SIDES, STEPS = 16, 3 -- round a tube, and from one ring to the next

-- Rings go upwards. Each is its centre's x, y and z, and then its radii along x and z.
local TRUNK = {
  { 0, 0.84, 0, 0, 0 },
  { -0.01, 0.88, 0, 0.085, 0.12 },
  { -0.015, 0.97, 0, 0.11, 0.165 },
  { 0.005, 1.12, 0, 0.095, 0.135 },
  { 0.015, 1.27, 0, 0.12, 0.165 },
  { 0.01, 1.38, 0, 0.125, 0.19 },
  { -0.01, 1.47, 0, 0.085, 0.18 },
  { -0.01, 1.525, 0, 0.056, 0.065 },
  { 0.005, 1.58, 0, 0.05, 0.05 },
  { 0.01, 1.66, 0, 0, 0 },
}
local HEAD = {
  { 0.065, 1.565, 0, 0, 0 },
  { 0.058, 1.585, 0, 0.048, 0.04 },
  { 0.03, 1.64, 0, 0.085, 0.066 },
  { 0.015, 1.71, 0, 0.102, 0.08 },
  { 0.01, 1.775, 0, 0.076, 0.062 },
  { 0.01, 1.805, 0, 0, 0 },
}
local ARM = {
  { 0.01, 0.7, 0.235, 0, 0 },
  { 0.01, 0.73, 0.24, 0.032, 0.018 },
  { 0.005, 0.8, 0.25, 0.047, 0.025 },
  { 0, 0.88, 0.25, 0.028, 0.023 },
  { 0, 1.06, 0.245, 0.047, 0.044 },
  { 0, 1.15, 0.24, 0.041, 0.04 },
  { 0, 1.27, 0.23, 0.056, 0.048 },
  { 0, 1.41, 0.21, 0.065, 0.062 },
  { -0.005, 1.47, 0.185, 0.05, 0.05 },
  { -0.005, 1.495, 0.16, 0, 0 },
}
local LEG = {
  { 0.065, 0, 0.1, 0, 0 },
  { 0.065, 0.004, 0.1, 0.125, 0.046 },
  { 0.06, 0.035, 0.1, 0.122, 0.048 },
  { 0.015, 0.085, 0.1, 0.058, 0.038 },
  { 0, 0.16, 0.1, 0.037, 0.033 },
  { -0.012, 0.37, 0.1, 0.064, 0.057 },
  { 0.005, 0.51, 0.1, 0.056, 0.053 },
  { 0.01, 0.72, 0.097, 0.086, 0.078 },
  { -0.01, 0.92, 0.085, 0.098, 0.088 },
  { 0, 1.02, 0.075, 0.06, 0.055 },
  { 0, 1.06, 0.06, 0, 0 },
}

-- A Catmull-Rom spline through the rings, where `along` counts them from 1.
local function point_on(rings, side, along, turn)
  local index, ring = math.floor(along), {}
  local t = along - index
  for number = 1, 5 do
    local function key(step)
      return rings[math.max(1, math.min(index + step, #rings))][number]
    end
    local a, b, c, d = key(-1), key(0), key(1), key(2)
    ring[number] = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
  end
  local angle = 2 * math.pi * turn
  return vec3(ring[1] + ring[4] * math.cos(angle), ring[2], ring[3] * side - ring[5] * math.sin(angle))
end

-- `bones` go upwards too. Near the joint between two of them, a vertex follows both.
local function weights_at(height, bones)
  local weights, left = {}, 1
  for index, bone in ipairs(bones) do
    local above = bones[index + 1]
    local joint = above and (skeleton.hangs[bone] and skeleton.pivots[bone] or skeleton.pivots[above]).y
    weights[index] = left * (joint and smoothstep(joint + 0.06, joint - 0.06, height) or 1)
    left = left - weights[index]
  end
  return weights
end

local lists, parts = { positions = {}, normals = {}, uvs = {}, joints = {}, weights = {}, triangles = {} }, 0

-- A vertex's u is twice its part's number plus its share of the turn, and its v is its height at rest.
local function add_tube(rings, side, bones)
  for row = 0, (#rings - 1) * STEPS do
    local along = 1 + row / STEPS
    local near = math.max(1.02, math.min(along, #rings - 0.02))
    for column = 0, SIDES do
      local turn, index = column / SIDES, #lists.positions + 1
      local position = point_on(rings, side, along, turn)
      local round = point_on(rings, side, near, turn + 0.01) - point_on(rings, side, near, turn - 0.01)
      local up = point_on(rings, side, near + 0.01, turn) - point_on(rings, side, near - 0.01, turn)
      lists.positions[index], lists.normals[index] = position, normalize(cross(normalize(round), normalize(up)))
      lists.uvs[index] = { 2 * parts + 0.5 + turn, position.y }
      lists.joints[index], lists.weights[index] = bones, weights_at(position.y, bones)
      if row > 0 and column > 0 then
        local below = index - SIDES - 1
        table.insert(lists.triangles, { below - 1, below, index })
        table.insert(lists.triangles, { below - 1, index, index - 1 })
      end
    end
  end
  parts = parts + 1
end

add_tube(TRUNK, 1, { skeleton.hips, skeleton.chest, skeleton.head })
add_tube(HEAD, 1, { skeleton.head })
for _, limbs in ipairs(skeleton.sides) do
  add_tube(ARM, limbs.side, { limbs.forearm, limbs.arm })
  add_tube(LEG, limbs.side, { limbs.foot, limbs.shin, limbs.thigh, skeleton.hips })
end

return mote.mesh(lists)
