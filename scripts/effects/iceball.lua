-- The fireball as ice: it trails frost and snow, and bursts into a cluster of crystals. It has the fireball's params.
local mote = require "mote"

local FROST = mote.gradient { "#1038c0", "#2880f0", "#70d0ff", "#e8faff" }
local COOLING = mote.gradient { "#ffffff", "#c0d8ff", "#80a0f0" }
local GLITTER = mote.gradient { "#e0f8ff", "#60b8ff", "#2050e000" }
local MIST = mote.gradient { { 0, "#80c0ff00" }, { 0.2, "#98c4f060" }, { 1, "#b0d0f000" } }
local CRYSTAL = mote.mesh {
  positions = {
    { 0, 1, 0 },
    { 0.13, 0.6, 0 },
    { 0, 0.68, -0.11 },
    { -0.12, 0.56, 0 },
    { 0, 0.64, 0.12 },
    { 0, -0.4, 0 },
  },
  triangles = { { 1, 2, 3 }, { 1, 3, 4 }, { 1, 4, 5 }, { 1, 5, 2 }, { 6, 3, 2 }, { 6, 4, 3 }, { 6, 5, 4 }, { 6, 2, 5 } },
}

local function chill_flames(flames)
  flames.color_ramp, flames.color_over_life, flames.intensity = FROST, COOLING, 0.7
  flames.forces = { mote.force.drag(6), mote.force.gravity { 0, -1, 0 } }
end

local function chill_smoke(smoke)
  smoke.color_over_life, smoke.forces = MIST, { mote.force.drag(3), mote.force.gravity { 0, -0.4, 0 } }
end

local function chill_sparks(sparks)
  sparks.texture, sparks.stretch, sparks.size = "textures/flare.png", nil, mote.range(0.1, 0.26)
  sparks.color_over_life = GLITTER
end

local function cast(def)
  def:emitter("sigil").color = "#3890ff"
  def:emitter("swirls").color = "#50b0ff"
  def:emitter("motes").color = "#80d0ff"
  def:emitter("glow").color = "#4090ff"
  def:emitter("core").color_ramp = FROST
  chill_sparks(def:emitter "sparks")
end

local function missile(def)
  chill_flames(def:emitter "flames")
  chill_smoke(def:emitter "smoke")
  chill_sparks(def:emitter "embers")
  def:emitter("streak").color_over_life = GLITTER
  def:emitter("shell").color_ramp = FROST
  def:emitter("ball").color = "#4090ff"
end

local function impact(def)
  chill_flames(def:emitter "flames")
  chill_smoke(def:emitter "smoke")
  chill_sparks(def:emitter "sparks")
  def:emitter("scorch").color = "#88b8e8b0"
  def:emitter("cracks").color_over_life = GLITTER
  def:emitter("ring").color_over_life = GLITTER
  def:emitter("flash").color = "#4090ff"
  def:emitter("billows").active = false
  table.insert(def.emitters, {
    name = "crystals",
    bursts = { { count = 22 } },
    lifetime = mote.range(1.8, 2.4),
    shape = mote.shape.disc { radius = 0.25 },
    mesh = CRYSTAL,
    rotation = mote.range({ 0.1, -3.14, 0 }, { 1.25, 3.14, 0 }),
    size = mote.range(0.8, 1.9),
    size_over_life = mote.curve { { 0, 0, ease = "out" }, { 0.07, 1 }, { 0.85, 1, ease = "in" }, { 1, 0 } },
    color = mote.range("#2868d8", "#88c8ff"),
    light_wrap = 0.5,
    fresnel = 1,
    specular = 1.5,
  })
end

return mote.variant("fireball.lua", function(def)
  for name, change in pairs { cast = cast, missile = missile, impact = impact } do
    def:effect(name).effect = mote.variant(def:effect(name).effect, change)
  end
end)
