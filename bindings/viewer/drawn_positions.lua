--- Where a sample of an emitter's particles is drawn. What `look` writes is never stored, so it is run again in the VM.
local mote = require("mote")
local protected = require("runtime.script.hooks.protected")

---@param effect mote.Effect
---@param fx mote.Instance
---@return mote.Env
local function environment(effect, fx)
  local params = {}
  for name, param in pairs(effect.params) do
    local value = fx:get(name)
    params[name] = param.is_vec2 and mote.vec2(value.x, value.y) or value
  end
  return mote.env { time = fx:time(), params = params }
end

local function add_looks(positions, look, particles, env)
  for _, particle in ipairs(particles) do
    local p = mote.particle(particle)
    if pcall(look, p, env) and not p.killed then positions[#positions + 1] = p.position end
  end
end

---@param effect mote.Effect
---@param fx mote.Instance of that effect, at the origin
---@param index integer the emitter's
---@param most integer
---@return mote.Vector[]
return function(effect, fx, index, most)
  local particles, look, positions = fx:emitter(index):particles(most), effect.emitters[index].look, {}
  if look and look.writes.position then
    -- The same effect must get the same camera, and a script's own random numbers must not start to repeat.
    local next_seed = math.random(0)
    math.randomseed(index)
    protected.call(add_looks, positions, effect.written[index].look, particles, environment(effect, fx))
    math.randomseed(next_seed)
  else
    for number, particle in ipairs(particles) do
      positions[number] = particle.position
    end
  end
  return positions
end
