--- A mod's end of the bridge. sandbox.h says what its parts are.
local color = require("runtime.math.color")
local objects = require("runtime.script.mods.sandbox.guest.proxies")
local powers = require("runtime.script.mods.sandbox.guest.privileged")
local rotation = require("runtime.math.rotation")
local shared = require("runtime.script.mods.sandbox.shared")
local vector = require("runtime.math.vector")

local library = {
  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  rotation = rotation,
  math = require("runtime.math.math"),
}

local twins = setmetatable({}, { __mode = "k" })
for name, value in pairs(shared.twins(library)) do
  twins[value] = name
end

local function make(class)
  return class == "function" and powers.stand_in() or objects.new(class)
end

local port = shared.port(twins, make)
port.library = library
return port
