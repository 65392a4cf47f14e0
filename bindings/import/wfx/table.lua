--- The table of single particles in a .wfx, with Y up.
local Refusal = require("bindings.import.errors")
local codecs = require("bindings.import.codecs")
local core = require("runtime.script.native.core")

local MOST_PARTICLES, MOST_JSON, LARGEST = 1 << 20, 1 << 20, 1e7

--- A larger table is sampled. The stride is odd, so that it keeps in step with no pattern in rows of 2^n.
local MOST_READ = 1 << 15

--- Its lengths of time are steps. `x` to `z` are where it starts, and `vx` to `vz` how far its first step goes.
--- Its size and its mass are each `offset + amplitude * sin(t + phase)`.
---@class mote.WfxParticle
---@field [string] number those, `life`, `delay`, `emitter` (from 1) and `bounce`
---@field is_additive boolean
---@field frames number[] U, V, size and count

---@class mote.WfxTable
---@field particles mote.WfxParticle[]
---@field weight number how many each stands for
---@field is_on fun(emitter: number): boolean
---@field force fun(emitter: number): number[] with the player's global one

local function is_modest(value)
  return type(value) == "number" and math.abs(value) <= LARGEST
end

--- Gives a function from a particle's number, from 0, to its pixel, and the number of pixels.
local function open_pfm(read, name, channels)
  local bytes = read(name) or Refusal.raise("it has no %s, so it is not an effect of Wfx", name)
  local kind, width, height, scale, at = bytes:sub(1, 100):match("^(%w+)%s+(%d+)%s+(%d+)%s+(%S+)\r?\n()")
  local stored = kind == "PF" and 3 or kind == "pf4c" and 4 or 0
  if stored < channels or not tonumber(scale) then
    Refusal.raise("its %s is not a PFM of %d channels", name, channels)
  end
  local count = (tonumber(width) + 0.0) * tonumber(height)
  if count > MOST_PARTICLES then
    Refusal.raise("its %s has %.0f particles, and the limit is %d", name, count, MOST_PARTICLES)
  end
  if #bytes - at + 1 < count * stored * 4 then Refusal.raise("its %s is cut short", name) end
  local format = (tonumber(scale) < 0 and "<" or ">") .. ("f"):rep(channels)
  return function(index)
    local pixel = { format:unpack(bytes, at + index * stored * 4) }
    pixel[channels + 1] = nil
    for _, value in ipairs(pixel) do
      if not is_modest(value) then
        Refusal.raise("in its %s, particle %d has %s, which is not within ±%.0f", name, index, value, LARGEST)
      end
    end
    return pixel
  end,
    math.tointeger(count)
end

local function read_data(read)
  local text = read("data.txt") or Refusal.raise("it has no data.txt, so it is not an effect of Wfx")
  if #text > MOST_JSON then Refusal.raise("its data.txt is larger than %d MiB", MOST_JSON >> 20) end
  local parsed = codecs.parse_json(core.decode_text(text) or "")
  if type(parsed) ~= "table" then Refusal.raise("its data.txt is not a JSON object") end
  local data = {}
  for key, value in pairs(parsed) do
    data[tostring(key):lower()] = value
  end
  for name, kind in pairs { status = "table", forces = "table", blend_index = "number" } do
    if data[name] and type(data[name]) ~= kind then
      Refusal.raise("in its data.txt, %s needs to be a %s", name, kind == "table" and "list" or kind)
    end
  end
  for index, force in ipairs(data.forces or {}) do
    if not (type(force) == "table" and is_modest(force[1]) and is_modest(force[2]) and is_modest(force[3])) then
      Refusal.raise("in its data.txt, force %d needs to be three numbers within ±%.0f", index, LARGEST)
    end
  end
  return data
end

--- The shaders take (a, b, c, d) for `sin(t + a) * pi * b * c + d`.
local function set_wave(particle, name, wave)
  local amplitude = math.pi * wave[2] * wave[3]
  particle[name .. "_phase"] = amplitude == 0 and 0 or wave[1]
  particle[name .. "_amplitude"], particle[name .. "_offset"] = amplitude, wave[4]
end

local function read_particle(maps, index)
  local zero, one, props = maps.zero_pos(index), maps.one_pos(index), maps.props(index)
  local particle = { x = zero[1], y = zero[3], z = -zero[2], frames = maps.offset(index) }
  particle.vx, particle.vy, particle.vz = one[1] - zero[1], one[3] - zero[3], zero[2] - one[2]
  particle.delay, particle.life = math.max(-props[1], 0), props[2]
  particle.emitter, particle.bounce = props[3] // 1 + 1, props[4]
  set_wave(particle, "size", maps.size(index))
  set_wave(particle, "mass", maps.mass(index))
  return particle
end

---@param read fun(name: string): string?
---@return mote.WfxTable
return function(read)
  local data, maps, count = read_data(read), {}, nil
  for _, name in ipairs { "props", "zero_pos", "one_pos", "size", "mass", "offset" } do
    local pixels
    maps[name], pixels = open_pfm(read, name .. ".pfm", name:find("_pos") and 3 or 4)
    count = count or pixels
    if pixels ~= count then Refusal.raise("its %s.pfm has %d particles, and props.pfm has %d", name, pixels, count) end
  end
  local particles, stride = {}, (count - 1) // MOST_READ + 1 | 1
  for index = 0, count - 1, stride do
    local particle = read_particle(maps, index)
    particle.is_additive = index < (data.blend_index or 0)
    if particle.life >= 1 then particles[#particles + 1] = particle end
  end
  if not particles[1] then Refusal.raise("it has no particle that lives for a step") end
  return {
    particles = particles,
    weight = stride,
    is_on = function(emitter)
      local status = (data.status or {})[emitter]
      return status ~= false and status ~= 0
    end,
    force = function(emitter)
      local force = (data.forces or {})[emitter] or { 0, 0, 0 }
      return { force[1], force[3] - 1, -force[2] }
    end,
  }
end
