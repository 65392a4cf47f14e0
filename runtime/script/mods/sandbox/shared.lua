--- What the two ends of a mod's bridge have in common. This runs in both states.
local color = require("runtime.math.color")
local rotation = require("runtime.math.rotation")
local vector = require("runtime.math.vector")

local shared = {}

--- The classes that are nothing but their fields, and so cross as copies.
shared.CLASSES = {}
for _, example in ipairs { vector.vec2(), vector.vec3(), vector.vec4(), color.new(0, 0, 0), rotation({ 0, 1 }, 0) } do
  local class = getmetatable(example)
  shared.CLASSES[class], shared.CLASSES[class.__name] = class.__name, class
end

--- The classes that have arithmetic with numbers, and that print as their source.
shared.VARYING = {}
for class in ("range choice param curve gradient wave"):gmatch("%S+") do
  shared.VARYING["mote." .. class] = true
end

--- The indices of an endpoint's parts, as in sandbox.h.
shared.EXPORTS, shared.ORIGINS, shared.SHARED_BUILTINS = 1, 3, 5

---@param shared_builtins table
---@param make fun(class: string): any
---@param serve? function
---@return table
function shared.endpoint(shared_builtins, make, serve)
  local imports, origins = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })
  return { {}, imports, origins, shared.CLASSES, shared_builtins, make, serve }
end

--- The functions that the compiler knows by their identity, by name.
---@param mote table
---@return table<string, any>
function shared.shared_builtins(mote)
  local shared_builtins = { assert = assert, error = error, unpack = table.unpack }
  for _, name in ipairs { "vec2", "vec3", "vec4", "color", "hsv", "rotation" } do
    shared_builtins["mote." .. name] = mote[name]
  end
  for prefix, functions in pairs { ["math."] = math, ["mote.math."] = mote.math } do
    for name, f in pairs(functions) do
      shared_builtins[prefix .. name] = type(f) == "function" and f or nil
    end
  end
  return shared_builtins
end

return shared
