--- What `require "mote"` gives.
local color = require("runtime.effect.color")
local core = require("bindings.lua.core")
local curves = require("runtime.effect.curves")
local stand_ins = require("runtime.effect.stand_ins")
local values = require("runtime.effect.values")
local vector = require("runtime.effect.vector")

require("runtime.compiler.source").embedded = core.embedded_text

---@class mote
local mote = {
  version = core.version,
  stock = core.stock,
  clock = core.clock,
  thread_clock = core.thread_clock,

  effect = core.keep_caller(require("runtime.effect.definition").effect),
  scene = core.keep_caller(require("bindings.lua.mote.scene").define),
  mod = core.keep_caller(require("bindings.lua.mote.mods.manifest").define),
  range = values.range,
  choice = values.choice,
  param = values.param,
  curve = curves.curve,
  gradient = curves.gradient,
  wave = curves.wave,
  shape = require("runtime.effect.shapes").constructors,
  force = require("runtime.effect.forces").constructors,
  collider = require("runtime.effect.colliders").constructors,
  field = core.keep_caller(require("bindings.lua.mote.field").new),

  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  math = require("runtime.effect.math"),
  particle = stand_ins.particle,
  env = stand_ins.env,
  rotation = require("runtime.effect.rotation"),

  world = require("bindings.lua.mote.world").new,
  camera = require("bindings.lua.mote.camera").constructor,
  target = require("bindings.lua.mote.target").new,
  framebuffer = require("bindings.lua.mote.framebuffer").new,
  image = core.keep_caller(require("bindings.lua.mote.image").new),
  wait = require("bindings.lua.mote.task").wait,
}

return mote
