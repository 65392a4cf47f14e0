--- A .wfx, of Wfx for Panda3D: an emitter for each group of its particles.
---
--- Wfx counts a life in steps, and a particle first moves in its second. That moment is age 0 here.
local Refusal = require("bindings.import.errors")
local core = require("runtime.script.native.core")
local groups_of = require("bindings.import.wfx.groups")
local launch = require("bindings.import.wfx.launch")
local literal = require("bindings.import.literal")
local multifile = require("bindings.import.wfx.multifile")
local pictures = require("bindings.import.pictures")
local read_table = require("bindings.import.wfx.table")
local schema = require("runtime.effect.schema.emitter")
local statistics = require("bindings.import.wfx.statistics")
local write_births = require("bindings.import.wfx.births")

--- The player's defaults: its steps a second, and the acceleration of a force of 1 on a mass of 1.
local HERTZ, ACCELERATION = 60, 0.05 * 60 * 60

--- What is cut from the texture may be this many times its area.
local MOST_CUT = 4

local function round(value)
  return math.floor(value + 0.5)
end

--- Its three intervals, with the phase moved on by the step before age 0.
local function wave_of(group, name)
  local phase, step = statistics.interval(group, name .. "_phase"), 1 / statistics.of(group, "life")
  return statistics.interval(group, name .. "_offset"),
    statistics.interval(group, name .. "_amplitude"),
    { phase[1] + step, phase[2] + step }
end

---@param emitter mote.ScriptEmitter
local function write_size(emitter, group)
  local offset, amplitude, phase = wave_of(group, "size")
  if literal.range(amplitude) == "0" then
    return emitter:set("size", literal.range { math.max(offset[1], 0), math.max(offset[2], 0) })
  end
  emitter:set("size", "1")
  local wave = "mote.wave { offset = %s, amplitude = %s, frequency = 0.1592, phase = %s }"
  emitter:set("size_over_life", wave:format(literal.range(offset), literal.range(amplitude), literal.range(phase)))
end

local function scaled(vector, factor)
  return { vector[1] * factor, vector[2] * factor, vector[3] * factor }
end

--- In Wfx a mass multiplies the force, and may be negative. Gives the mean mass at birth, or 0 if that is slight.
---@param emitter mote.ScriptEmitter
local function write_force(emitter, group, force)
  local offset, amplitude, phase = wave_of(group, "mass")
  local is_constant, pull = literal.range(amplitude) == "0", scaled(force, ACCELERATION)
  if literal.vector(pull) == "{ 0, 0, 0 }" or is_constant and literal.range(offset) == "0" then return 0 end
  if is_constant and offset[1] == offset[2] then
    emitter:force("mote.force.gravity " .. literal.vector(scaled(pull, offset[1])))
    return offset[1]
  end
  local function term(name, interval)
    if interval[1] == interval[2] then return literal.number(interval[1]) end
    emitter:attribute(name, literal.range(interval))
    return "p." .. name
  end
  local weight = term("weight", offset)
  if not is_constant then
    local wave = "%s + %s * math.sin((p.age + dt / 2) / p.lifetime + %s)"
    weight = wave:format(weight, term("swing", amplitude), term("phase", phase))
    weight = weight:gsub("^0 %+ ", ""):gsub("%+ %-", "- ")
  end
  emitter:attribute("pull", literal.vector(pull))
  emitter:write("update", "-- A negative weight goes against the pull.")
  emitter:write("update", "local weight = %s", weight)
  emitter:write("update", "local gain = p.pull * (weight * dt)")
  emitter:write("update", "p.velocity = p.velocity + gain")
  emitter:write("update", "p.position = p.position - gain * (dt / 2) -- so the path is the same at any frame rate")
  local swing = (amplitude[1] + amplitude[2]) / 2
  local first = (offset[1] + offset[2]) / 2 + swing * math.sin((phase[1] + phase[2]) / 2)
  return math.abs(first) < 0.02 * math.abs(swing) and 0 or first
end

--- Gives a function that writes an emitter's column of frames, which it cuts from the texture once.
---@param script mote.Script
local function frame_writer(script, bytes)
  if not bytes then
    script:lose("It has no texture.png, so a soft dot stands in.")
    return function() end
  end
  local image, names = pictures.decode(bytes, "its texture.png"), {}
  local width, height = image:size()
  local room = MOST_CUT * math.max(width * height, 1 << 20)
  return function(emitter, frames)
    local u, v, side, count = table.unpack(frames)
    count = math.max(round(count), 1)
    if side <= 0 or side > 1 or side * count > 1.01 or count > schema.MAX_CELLS then
      Refusal.raise("in its offset.pfm, %d frames of size %s do not fit in the texture", count, literal.number(side))
    end
    local key = table.concat(frames, " ")
    if not names[key] then
      local across, down = math.max(round(side * width), 1), math.max(round(side * height), 1)
      room = room - across * down * count
      if room < 0 then Refusal.raise("its frames cover the texture more than %d times", MOST_CUT) end
      local column = core.image(across, down * count)
      for frame = 0, count - 1 do
        -- The texture repeats, as Panda3D's do.
        local cell, left, top =
          core.image(across, down), round(u % 1 * width), round((1 - v + frame * side) % 1 * height)
        for tile = 0, 3 do
          cell:paste(image, tile % 2 * width - left, tile // 2 * height - top)
        end
        column:paste(cell, 0, frame * down)
      end
      names[key] = script:texture(column:encode())
    end
    emitter:set("texture", names[key])
    if count == 1 then return end
    emitter:set("atlas", ("{ rows = %d }"):format(count))
    emitter:set("flipbook", "{ cycles = 1 }")
  end
end

--- "emitter1", or where Wfx's emitter has several groups, "emitter1_1" and so on.
local function names_of(groups)
  local names, totals, taken = {}, {}, {}
  for _, group in ipairs(groups) do
    totals[group[1].emitter] = (totals[group[1].emitter] or 0) + 1
  end
  for index, group in ipairs(groups) do
    local id = group[1].emitter
    taken[id] = (taken[id] or 0) + 1
    names[index] = ("emitter%.0f%s"):format(id, totals[id] > 1 and "_" .. taken[id] or "")
  end
  return names
end

---@param bytes string
---@param script mote.Script
return function(bytes, script)
  local read = multifile.open(bytes)
  local wfx = read_table(read)
  local groups, write_frames = groups_of(wfx.particles), frame_writer(script, read("texture.png"))
  table.insert(
    script.about,
    "Units are the original's, with Y up in place of Z. Forces include Wfx's default one, downwards."
  )
  script:lose("Each particle's own path: the emitters are fitted to the table of particles, and draw new ones.")
  script:lose(
    "Sizes that ignore the field of view: these match at 53°. For another, multiply `size` by 2 tan(fov / 2)."
  )
  for index, name in ipairs(names_of(groups)) do
    local group, emitter = groups[index], script:emitter(name)
    local first, force = group[1], wfx.force(group[1].emitter)
    if not wfx.is_on(first.emitter) then emitter:set("active", "false") end
    write_births(emitter, group, wfx.weight)
    -- Wfx's first step has no acceleration in it, and a smooth path's has half a step's.
    local mass = write_force(emitter, group, force)
    launch.write(emitter, group, scaled(force, -mass * ACCELERATION / HERTZ / 2))
    write_size(emitter, group)
    write_frames(emitter, first.frames)
    emitter:set("blend", first.is_additive and '"add"' or '"alpha"')
    if select(4, statistics.of(group, "bounce")) > 0 then
      script:lose("Bounces, since the ground is not in the file: add `colliders`.")
    end
    if group.cut then
      script:lose("A pattern in the table that is too fine for %d emitters, which blur it.", #groups)
    end
  end
end
