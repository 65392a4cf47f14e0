--- Where a sample of an emitter's particles is drawn. What `look` writes is never stored, so it is run again in the VM.
local mote = require("mote")
local protected = require("runtime.script.hooks.protected")
local sizes = require("bindings.viewer.sizes")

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

local function add_looks(drawn, look, particles, size, env)
  for _, particle in ipairs(particles) do
    particle.size = size
    local p = mote.particle(particle)
    if pcall(look, p, env) and not p.killed then
      drawn[#drawn + 1] = { position = p.position, age = particle.age, size = p.size }
    end
  end
end

---@param effect mote.Effect
---@param fx mote.Instance of that effect, at the origin
---@param index integer the emitter's
---@param most integer
---@return { position: mote.Vector, age: number, size: number? }[] with a size if `look` was run
return function(effect, fx, index, most)
  local particles, look = fx:emitter(index):particles(most), effect.emitters[index].look
  if not (look and (look.writes.position or look.writes.size)) then return particles end
  -- The same effect must get the same camera, and a script's own random numbers must not start to repeat.
  local size = sizes.largest(effect.emitters[index].size, fx)
  local next_seed, drawn = math.random(0), {}
  math.randomseed(index)
  protected.call(add_looks, drawn, effect.written[index].look, particles, size, environment(effect, fx))
  math.randomseed(next_seed)
  return drawn
end
