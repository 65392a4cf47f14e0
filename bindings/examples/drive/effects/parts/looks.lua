-- Fields that several emitters share. Saving this file reloads every effect that requires it.
local mote = require "mote"
local range = mote.range

local looks = {}

-- A random one of four pictures, which turns.
function looks.cells(texture, emitter)
  emitter.texture, emitter.atlas, emitter.frame = texture, { columns = 2, rows = 2 }, range(0, 4)
  emitter.angle, emitter.spin = range(0, 7), range(-1.5, 1.5)
  return emitter
end

function looks.smoke(emitter)
  emitter.forces = { mote.force.wind { velocity = { 1.2, 0.8, -0.4 }, amount = 2 } }
  emitter.size_over_life = mote.curve { { 0, 0.3 }, { 0.3, 0.7 }, { 1, 1 } }
  return looks.cells("textures/haze.png", emitter)
end

function looks.fire(emitter)
  emitter.intensity, emitter.layer = 3.5, 2
  emitter.color_over_life = mote.gradient {
    { 0, "#ffe0a0" },
    { 0.25, "#ffa838" },
    { 0.55, "#e06820d0" },
    { 0.8, "#70281090" },
    { 1, "#20141400" },
  }
  return looks.cells("textures/fire.png", emitter)
end

function looks.sparks(emitter)
  emitter.forces = { mote.force.gravity { 0, -9.8, 0 }, mote.force.drag(1.2) }
  emitter.size, emitter.min_pixels, emitter.stretch = range(0.04, 0.08), 1.5, 0.04
  emitter.blend, emitter.intensity, emitter.layer = "add", 9, 3
  emitter.color_over_life = mote.gradient { "#fff0c0", "#ffb040", "#ff6818", "#c0300800" }
  return emitter
end

-- A pool of light on the ground.
function looks.glow(emitter)
  emitter.align, emitter.blend = "ground", "add"
  emitter.color_over_life = mote.gradient { "#ff802800", "#ff8028", "#ff501000" }
  return emitter
end

return looks
