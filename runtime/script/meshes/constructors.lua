--- `mote.mesh` itself: a table of the built-in meshes, which makes one from lists when it is called.
local built_in = require("runtime.script.meshes.built_in").constructors
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local meshes = require("runtime.script.meshes.mesh")
local resources = require("runtime.effect.schema.resources")

local constructors = {}

for name, make in pairs(built_in) do
  constructors[name] = core.keep_caller(make)
  resources.mesh_constructors[constructors[name]] = true
end

return setmetatable(constructors, {
  __call = core.keep_caller(function(_, lists)
    return meshes.from_lists(lists)
  end),
  __index = function(_, key)
    errors.raise("there is no mote.mesh.%s%s", tostring(key), errors.suggest(key, built_in))
  end,
})
