--- Refuses a field that `p` lacks, and says what to write instead.
local errors = require("runtime.base.errors")

local unknown_fields = {}

--- Names from other engines, and what to write for each.
local SYNONYMS = {}
for names, advice in pairs {
  ["alpha a opacity"] = "p.color.a",
  ["r red"] = "p.color.r",
  ["g green"] = "p.color.g",
  ["b blue"] = "p.color.b",
  ["colour tint rgb rgba"] = "p.color",
  ["pos location"] = "p.position",
  ["x"] = "p.position.x",
  ["y"] = "p.position.y",
  ["z"] = "p.position.z",
  ["vel v"] = "p.velocity",
  ["vx"] = "p.velocity.x",
  ["vy"] = "p.velocity.y",
  ["vz"] = "p.velocity.z",
  ["speed"] = "mote.math.length(p.velocity)",
  ["direction dir"] = "mote.math.normalize(p.velocity)",
  ["acceleration accel force"] = "p.velocity = p.velocity + acceleration * dt",
  ["life lifespan ttl duration"] = "p.lifetime for its whole life, or p.age for how much of it has passed",
  ["t progress normalized_age"] = "p.age / p.lifetime",
  ["time"] = "p.age, or env.time for the instance's time",
  ["rot roll orientation"] = 'p.angle, in radians, or p.rotation with align = "fixed"',
  ["radius width height"] = "p.size",
  ["index seed"] = "p.id",
  ["alive dead die destroy remove killed"] = "p:kill()",
} do
  for name in names:gmatch("%S+") do
    SYNONYMS[name] = advice
  end
end

---@param unit mote.code.Unit
---@param name string
---@param known table<string, any> the fields that it has
---@return any never
function unknown_fields.refuse(unit, name, known)
  local shown, advice = errors.show(name), SYNONYMS[name:lower()]
  if advice then
    unit:refuse(
      "p has no field %s: write %s. A new field must be declared in the emitter's `attributes`",
      shown,
      advice
    )
  end
  if (unit.context.settings or {})[name] then
    unit:refuse("p has no field %s: that is set on the emitter, where it may be a range or a param", shown)
  end
  local format = "p has no field %s%s: a new one must be declared in the emitter's `attributes`"
  return unit:refuse(format, shown, errors.suggest(name, known))
end

return unknown_fields
