-- Chooses between the shared kernels and an emitter's specialised ones, whatever its size, until the test ends.
local assets = require("spec.support.assets")

local specialising = {}

local plan = assets.require("runtime.effect.plan")
local USUAL = plan.specialise_from

function specialising.always()
  plan.specialise_from = 0
end

function specialising.never()
  plan.specialise_from = math.huge
end

function specialising.restore()
  plan.specialise_from = USUAL
end

return specialising
