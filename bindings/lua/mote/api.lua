--- What `require "mote"` gives.
local color = require("runtime.effect.color")
local core = require("bindings.lua.core")
local curves = require("runtime.effect.curves")
local values = require("runtime.effect.values")
local vector = require("runtime.effect.vector")

---@class mote
local mote = {
  version = core.version,
  clock = core.clock,
  thread_clock = core.thread_clock,

  effect = core.keep_caller(require("runtime.effect.definition").effect),
  scene = core.keep_caller(require("bindings.lua.mote.scene").define),
  range = values.range,
  choice = values.choice,
  param = values.param,
  curve = curves.curve,
  gradient = curves.gradient,
  wave = curves.wave,
  shape = require("runtime.effect.shapes").constructors,
  force = require("runtime.effect.forces").constructors,

  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  rotation = require("runtime.effect.rotation"),

  world = require("bindings.lua.mote.world").new,
  camera = require("bindings.lua.mote.camera").constructor,
  target = require("bindings.lua.mote.target").new,
  image = core.keep_caller(require("bindings.lua.mote.image").new),
  wait = require("bindings.lua.mote.task").wait,
}

return mote
