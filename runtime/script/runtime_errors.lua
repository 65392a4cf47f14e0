--- Brings what has gone wrong in the runtime and on the GPU into a world's errors.
local protected = require("runtime.script.hooks.protected")

local runtime_errors = {}

---@return mote.Asset
local function asset_of(world, handle)
  for _, asset in pairs(world._assets) do
    if asset.handle == handle then return asset end
  end
  error("the runtime has an effect that is not loaded")
end

--- It never waits, so it may be two updates late. The listener may destroy the world.
---@param world mote.World
function runtime_errors.report(world)
  for handle, message, has_lost_time in world._core.take_pending_error, world._core do
    local asset = asset_of(world, handle)
    local place = asset.current.value.place or { file = "?", line = 0 }
    local loss = has_lost_time and "time was lost" or "particles were dropped"
    world._log:add(protected.error(place.file, place.line, loss .. ": the effect " .. message), asset)
    if world._destroyed then return end
  end
  for handle, emitter, number in world._core.take_fault, world._core do
    local asset = asset_of(world, handle)
    local fault = asset.current.plan.emitters[emitter].faults[number]
    world._log:add(protected.error(fault.file, fault.line, fault.message), asset)
    if world._destroyed then return end
  end
end

--- For the calls that wait for the GPU anyway.
---@param world mote.World
function runtime_errors.await(world)
  world._core:await_faults()
  runtime_errors.report(world)
end

return runtime_errors
