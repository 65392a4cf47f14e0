-- The figure's bones, and how they walk. Each foot keeps its place on the ground while it bears the weight.
local mote = require "mote"
local smoothstep, vec3 = mote.math.smoothstep, mote.vec3

local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)
local PERIOD, STRIDE, STANCE = 1.3, 1.3, 0.6 -- seconds and metres for two steps, and the share that a foot is down
local HIP, KNEE, ANKLE, TOE = 0.93, 0.51, 0.09, 0.16 -- three heights, and how far the toes are ahead of the ankle

-- A bone turns about its pivot. A bone of a limb hangs below that, and the others stand on it.
local skeleton = { SPEED = STRIDE / PERIOD, pivots = {}, hangs = {}, sides = {} }
local pivots, parents = skeleton.pivots, {}

local function bone(parent, height, z)
  local index = #pivots + 1
  pivots[index], parents[index] = vec3(0, height, z), parent
  skeleton.hangs[index] = z ~= 0
  return index
end

skeleton.hips = bone(nil, HIP, 0)
skeleton.chest = bone(skeleton.hips, 1.14, 0)
skeleton.head = bone(skeleton.chest, 1.56, 0)
for index, side in ipairs { -1, 1 } do
  local limbs =
    { side = side, arm = bone(skeleton.chest, 1.43, 0.2 * side), thigh = bone(skeleton.hips, HIP, 0.1 * side) }
  limbs.forearm, limbs.shin = bone(limbs.arm, 1.15, 0.24 * side), bone(limbs.thigh, KNEE, 0.1 * side)
  limbs.foot = bone(limbs.shin, ANKLE, 0.1 * side)
  skeleton.sides[index] = limbs
end

-- Where an ankle is, ahead of the hips and above the ground, and how far its toes point up.
local function step(phase)
  local swing = math.max(phase - STANCE, 0) / (1 - STANCE)
  local ahead = STRIDE * (STANCE / 2 - phase + smoothstep(0, 1, swing)) - 0.07
  local heel_up = smoothstep(0.33, 0.68, phase) * smoothstep(0.97, 0.68, phase)
  local toes_up = smoothstep(0.12, 0, phase) + smoothstep(0.8, 1, phase)
  local height = ANKLE + TOE * math.sin(0.9 * heel_up) + 0.03 * math.sin(math.pi * swing) + 0.012 * toes_up
  return ahead + TOE * (1 - math.cos(0.9 * heel_up)), height, 0.3 * toes_up - 0.9 * heel_up
end

-- The thigh and the shin are equally long, so the knee lies on the line that halves the way from hip to ankle.
local function bend_leg(turns, limbs, phase, hip_height)
  local ahead, height, pitch = step(phase)
  local reach = math.sqrt(ahead ^ 2 + (hip_height - height) ^ 2)
  local lean, bend = math.atan(ahead, hip_height - height), math.acos(math.min(reach / (HIP - ANKLE), 1))
  turns[limbs.thigh], turns[limbs.shin] = mote.rotation(Z, lean + bend), mote.rotation(Z, -2 * bend)
  turns[limbs.foot] = mote.rotation(Z, pitch - lean + bend)
end

-- Gives a matrix for each bone, for `set_bones`.
function skeleton.walk(time)
  local phase = time / PERIOD
  local angle = 2 * math.pi * phase
  local root = vec3(0, -0.036 - 0.024 * math.cos(2 * angle - 0.4), -0.015 * math.sin(angle))
  local turns = {
    [skeleton.hips] = mote.rotation(Y, 0),
    [skeleton.chest] = mote.rotation(Y, 0.14 * math.cos(angle)) * mote.rotation(Z, -0.07),
    [skeleton.head] = mote.rotation(Y, -0.12 * math.cos(angle)) * mote.rotation(Z, 0.02),
  }
  for _, limbs in ipairs(skeleton.sides) do
    local forward = limbs.side * math.cos(angle)
    bend_leg(turns, limbs, (phase + (limbs.side + 1) / 4) % 1, HIP + root.y)
    turns[limbs.arm] = mote.rotation(Z, 0.36 * forward - 0.03)
    turns[limbs.forearm] = mote.rotation(Z, 0.42 + 0.24 * limbs.side * math.cos(angle - 0.5))
  end
  local places, matrices = {}, {}
  for index, pivot in ipairs(pivots) do
    local parent = parents[index]
    places[index] = parent and places[parent] + turns[parent] * (pivot - pivots[parent]) or pivot + root
    turns[index] = parent and turns[parent] * turns[index] or turns[index]
    local x, y, z, w = turns[index] * X, turns[index] * Y, turns[index] * Z, places[index] - turns[index] * pivot
    matrices[index] = { x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, w.x, w.y, w.z, 1 }
  end
  return matrices
end

return skeleton
