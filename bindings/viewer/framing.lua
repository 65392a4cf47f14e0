--- Finds a camera that shows an effect well, by playing a copy of it for a few seconds.
local Rehearsal = require("bindings.viewer.rehearsal")
local code = require("runtime.effect.code")
local drawn_positions = require("bindings.viewer.drawn_positions")
local mote = require("mote")
local sizes = require("bindings.viewer.sizes")
local values = require("runtime.effect.schema.values")

local FOV, MARGIN, FARTHEST = math.rad(40), 1.15, 1e8
local PITCH, STAGE_PITCH = math.rad(12), math.rad(22)

--- The particles that it takes from each emitter at each moment, and the share of those at either extreme that may be
--- left out of the picture.
local SAMPLE, STRAYS = 512, 0.02

--- The side of the trial pictures in pixels, the change in a byte that counts as seen, and the share of what is seen
--- that may lie past each edge.
local SIDE, FAINT, SPILL = 96, 16, 0.002

--- Past this many particles, trial pictures take too long.
local MOST_DRAWN = 50000

--- A prop at least FLATNESS times as wide as it is tall may be a floor. One that would make the picture more than about
--- SCENERY times the size of the effect does not have to fit in it.
local FLATNESS, SCENERY = 4, 2

--- Particles are specks if each is narrower than SPECK of the picture's height, and together they would cover less than
--- SPARSE of a square of that height.
local SPECK, SPARSE = 1 / 50, 0.02

--- To be rid of specks, it may leave out particles past each of these ages, if that shrinks the view by a factor. A 2D
--- effect is made for a screen that its particles fly off, but in 3D only those that keep gaining speed are left out.
local AGES, FLAT_FACTOR, DEEP_FACTOR = { 2, 1 }, 1.5, 3

--- For each emitter, its particles above `floor`, the most that it had, and their greatest radius. Then the most that
--- were alive in all.
---@param rehearsal mote.Rehearsal
local function sample(rehearsal, floor)
  local samples, by_emitter, most = {}, {}, 0
  for index, emitter in ipairs(rehearsal.emitters) do
    samples[index] = by_emitter[emitter] or { most = 0, radius = 0 }
    by_emitter[emitter] = samples[index]
  end
  rehearsal:run(function(_, root)
    local alive = 0
    Rehearsal.each_emitter(root, function(fx, effect, index)
      local particles, count = by_emitter[effect.emitters[index]], fx:emitter(index):count()
      particles.most, alive = math.max(particles.most, count), alive + count
      particles.radius = math.max(particles.radius, sizes.radius(effect.emitters[index], fx))
      for _, particle in ipairs(drawn_positions(effect, fx, index, SAMPLE)) do
        if particle.position.y >= floor then particles[#particles + 1] = particle end
      end
    end)
    most = math.max(most, alive)
  end)
  return samples, most
end

--- Whether it has a rate, and so has young particles to show when the old have left the picture.
local function is_stream(emitter, particles, oldest)
  for _, particle in ipairs(particles) do
    if particle.age <= oldest then return values.largest(emitter.rate) > 0 end
  end
  return false
end

---@param oldest number the age past which the particles of a steady stream are left out
local function bounds(emitters, samples, oldest)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for index, particles in ipairs(samples) do
    local radius = particles.radius
    local age = is_stream(emitters[index], particles, oldest) and oldest or math.huge
    for axis = 1, 3 do
      local finite = {}
      for _, particle in ipairs(particles) do
        local place = particle.position[axis]
        if math.abs(place) < FARTHEST and particle.age <= age then finite[#finite + 1] = place end
      end
      table.sort(finite)
      local strays = math.floor(#finite * STRAYS)
      low[axis] = math.min(low[axis], (finite[1 + strays] or math.huge) - radius)
      high[axis] = math.max(high[axis], (finite[#finite - strays] or -math.huge) + radius)
    end
  end
  if low[1] > high[1] or low[2] > high[2] or low[3] > high[3] then return mote.vec3(-1, 0, -1), mote.vec3(1, 2, 1) end
  return mote.vec3(low), mote.vec3(high)
end

--- The width of an emitter's largest particle, or nothing if that does not tell how much it shows.
local function widest(emitter, particles)
  if emitter.trail or emitter.ribbon or emitter.mesh or code.changes(emitter, "size") then return nil end
  local width = 3 * particles.radius
  if width == 0 then return nil end
  for _, particle in ipairs(particles) do
    width = math.max(width, particle.size or 0)
  end
  return width
end

local function shows_specks(emitters, samples, height)
  local cover = 0
  for index, particles in ipairs(samples) do
    local width = particles[1] and (widest(emitters[index], particles) or math.huge) / height or 0
    if width >= SPECK then return false end
    cover = cover + particles.most * width * width
  end
  return cover < SPARSE
end

--- The bounds of all particles, or of the younger if the older fly so far that all would be specks.
---@return mote.Vector low
---@return mote.Vector high
---@return boolean is_cropped
local function legible_bounds(emitters, samples, aspect, ages, factor)
  local function height_of(low, high)
    return math.max(high.y - low.y, (high.x - low.x) / aspect, (high.z - low.z) / aspect)
  end
  local low, high = bounds(emitters, samples, math.huge)
  local is_cropped = false
  for _, age in ipairs(ages) do
    if not shows_specks(emitters, samples, height_of(low, high)) then break end
    local young_low, young_high = bounds(emitters, samples, age)
    if height_of(young_low, young_high) * factor > height_of(low, high) then break end
    low, high, is_cropped = young_low, young_high, true
  end
  return low, high, is_cropped
end

--- The copy runs no hooks and is not drawn, so its particles fall through the floor that the real ones land on.
---@param props mote.Box[]
local function floor_of(props)
  local floor = math.huge
  for _, box in ipairs(props) do
    local size = box.high - box.low
    if size.y * FLATNESS <= math.min(size.x, size.z) then floor = math.min(floor, box.low.y) end
  end
  return floor <= 0 and floor or -math.huge
end

---@param props mote.Box[]
local function with_props(low, high, props)
  local length, center = mote.math.length, (low + high) / 2
  local largest = SCENERY * length(high - low)
  for _, box in ipairs(props) do
    if length(box.low - center) + length(box.high - center) <= largest then
      for axis = 1, 3 do
        low[axis], high[axis] = math.min(low[axis], box.low[axis]), math.max(high[axis], box.high[axis])
      end
    end
  end
  return low, high
end

--- How much shows in each column and each row, over all moments. Black shows light, and white shows dark smoke.
local function exposure(rehearsal, camera)
  local columns, rows = {}, {}
  rehearsal:run(function(world)
    for background, level in pairs { ["#000000"] = 0, ["#ffffff"] = 255 } do
      local picture = world:capture { width = SIDE, height = SIDE, camera = camera, background = background }
      for y = 1, SIDE do
        for x = 1, SIDE do
          local r, g, b = picture:pixel(x - 1, y - 1)
          local change = math.max(math.abs(r - level), math.abs(g - level), math.abs(b - level))
          local seen = math.max(change - FAINT, 0)
          columns[x], rows[y] = (columns[x] or 0) + seen, (rows[y] or 0) + seen
        end
      end
    end
  end)
  return columns, rows
end

--- The middle and half width of what shows, in a picture that runs from -1 to 1, or nothing if it is blank.
local function extent(amounts)
  local total = 0
  for _, amount in ipairs(amounts) do
    total = total + amount
  end
  if total == 0 then return end
  local passed, first, last = 0, nil, nil
  for index, amount in ipairs(amounts) do
    passed = passed + amount
    first = first or passed > total * SPILL and index - 1
    last = last or passed >= total * (1 - SPILL) and index
  end
  return (first + last) / SIDE - 1, (last - first) / SIDE
end

local function camera_at(target, pitch, distance, fov)
  local position = target + mote.vec3(0, math.sin(pitch), math.cos(pitch)) * distance
  return mote.camera { position = position, target = target, fov = fov, near = distance / 200, far = distance * 200 }
end

--- Positions say nothing of pivots, sizes set by params or faint halos, so a wider trial view corrects the first guess.
local function corrected(rehearsal, aspect, target, pitch, distance)
  local slope = math.tan(FOV / 2) * math.max(aspect, 1.5)
  local columns, rows = exposure(rehearsal, camera_at(target, pitch, distance, 2 * math.atan(slope)))
  local x, half_width = extent(columns)
  local y, half_height = extent(rows)
  if not (x and y and half_width and half_height) then return target, distance end
  local shift = mote.vec3(x, -y * math.cos(pitch), y * math.sin(pitch)) * (distance * slope)
  local zoom = math.max(half_height, half_width / aspect) * MARGIN * slope / math.tan(FOV / 2)
  -- Sparse particles are too faint to count in a small picture, so it does not close in far.
  return target + shift, math.min(distance * math.max(zoom, 0.6), FARTHEST)
end

---@param asset mote.Asset of an effect
---@param aspect number the picture's width over its height
---@param props? mote.Box[] round those that it has made
---@param span? mote.Span the frames to hold; without one, its first seconds
---@return mote.Camera
---@return boolean is_flat whether all of its emitters are 2D
return function(asset, aspect, props, span)
  props = props or {}
  local rehearsal = Rehearsal.new(asset, span)
  local samples, most = sample(rehearsal, floor_of(props))
  local is_flat = true
  for _, emitter in ipairs(rehearsal.emitters) do
    is_flat = is_flat and emitter.plane == "xy"
  end
  local low, high, is_cropped =
    legible_bounds(rehearsal.emitters, samples, aspect, span and {} or AGES, is_flat and FLAT_FACTOR or DEEP_FACTOR)
  low, high = with_props(low, high, props)
  local center, half = (low + high) / 2, (high - low) / 2
  local pitch = is_flat and 0 or props[1] and STAGE_PITCH or PITCH
  local tall = math.max(half.y * math.cos(pitch) + half.z * math.sin(pitch), half.x / aspect, 0.05)
  local distance = math.min(tall * MARGIN / math.tan(FOV / 2) + half.z / 2, FARTHEST)
  if most <= MOST_DRAWN and not props[1] and not is_cropped then
    center, distance = corrected(rehearsal, aspect, center, pitch, distance)
  end
  return camera_at(center, pitch, distance, FOV), is_flat and rehearsal.emitters[1] ~= nil
end
