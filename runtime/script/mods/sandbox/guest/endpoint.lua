--- A mod's end of the bridge. sandbox.h says what its parts are.
local color = require("runtime.math.color")
local objects = require("runtime.script.mods.sandbox.guest.proxies")
local privileged = require("runtime.script.mods.sandbox.guest.privileged")
local rotation = require("runtime.math.rotation")
local shared = require("runtime.script.mods.sandbox.shared")
local vector = require("runtime.math.vector")

local library = {
  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  hsv = color.hsv,
  rotation = rotation,
  math = require("runtime.math.math"),
}

local shared_builtins = setmetatable({}, { __mode = "k" })
for name, value in pairs(shared.shared_builtins(library)) do
  shared_builtins[value] = name
end

local function make(class)
  return class == "function" and privileged.proxy() or objects.new(class)
end

local endpoint = shared.endpoint(shared_builtins, make)
endpoint.library = library
return endpoint
