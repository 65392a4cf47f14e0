--- What `require "mote"` gives.
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local color = require("runtime.math.color")
local core = require("runtime.script.native.core")
local cpu_particle = require("runtime.effect.cpu_particle")
local curves = require("runtime.effect.schema.curves")
local definition = require("runtime.effect.definition")
local values = require("runtime.effect.schema.values")
local variants = require("runtime.script.loading.variants")
local vector = require("runtime.math.vector")
local vfs = require("runtime.script.loading.vfs")
local world = require("runtime.script.world")

require("runtime.syntax.source.reading").use { file = vfs.read_text, embedded = core.embedded_text }

---@param written table
---@return mote.Effect
local function effect(written)
  local made = definition.effect(written)
  Loader.note_made("effects", made)
  return made
end

---@class mote
local mote = {
  version = core.version,
  stock = core.stock,
  clock = core.clock,
  thread_clock = core.thread_clock,

  effect = core.keep_caller(effect),
  scene = core.keep_caller(require("runtime.script.hooks.scene").define),
  mod = core.keep_caller(require("runtime.script.mods.manifest").define),
  range = values.range,
  choice = values.choice,
  param = values.param,
  curve = curves.curve,
  gradient = curves.gradient,
  wave = curves.wave,
  shape = require("runtime.effect.shapes").constructors,
  force = require("runtime.effect.forces").constructors,
  collider = require("runtime.effect.colliders").constructors,
  mesh = require("runtime.script.meshes.constructors"),
  field = core.keep_caller(require("runtime.script.grid").new),

  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  hsv = color.hsv,
  math = require("runtime.math.math"),
  particle = cpu_particle.particle,
  env = cpu_particle.env,
  pixel = core.keep_caller(require("runtime.script.cpu_pixel")),
  rotation = require("runtime.math.rotation"),

  camera = require("runtime.script.camera").constructor,
  target = require("runtime.script.target").new,
  framebuffer = require("runtime.script.framebuffer").new,
  image = core.keep_caller(require("runtime.script.image").new),
  wait = require("runtime.script.hooks.task").wait,
}

mote.variant = core.keep_caller(function(source, change)
  return variants.new(source, change, Loader.new(Files.new(), mote))
end)

--- A world keeps the module, which is what its scripts get from `require "mote"`.
---@param options? table
---@return mote.World
function mote.world(options)
  return world.new(mote, options)
end

return mote
