local mote = require("mote")
local stage = require("spec.support.stage")

describe("motion", function()
  it("falls 4.9 m in the first second", function()
    local world, emitter =
      stage.spawn { bursts = { { count = 1 } }, lifetime = 2, forces = { mote.force.gravity { 0, -9.8, 0 } } }
    stage.run(world, 1)
    assert.near(-4.9, emitter:particles()[1].position.y, 1e-4)
  end)
end)
