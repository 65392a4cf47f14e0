--- A mod's end of the bridge. sandbox.h says what its parts are.
local color = require("runtime.effect.color")
local objects = require("bindings.lua.mote.mods.guest.objects")
local powers = require("bindings.lua.mote.mods.guest.powers")
local rotation = require("runtime.effect.rotation")
local shared = require("bindings.lua.mote.mods.shared")
local vector = require("runtime.effect.vector")

local library = {
  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  rotation = rotation,
  math = require("runtime.effect.math"),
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
