-- What the effects over the picture share. They count in the overlay's units, with Y down.
local mote = require "mote"

-- These all have the same kinds of field, so they share their programs.
return function(emitter)
  emitter.stateless, emitter.plane, emitter.blend = true, "xy", "add"
  emitter.shape = mote.shape.box { size = emitter.area }
  emitter.forces = { mote.force.gravity { 0, emitter.fall, 0 }, mote.force.drag(emitter.drag) }
  emitter.size_over_life = mote.curve { 1, 0.8, 0 }
  emitter.area, emitter.fall, emitter.drag = nil, nil, nil
  return emitter
end
