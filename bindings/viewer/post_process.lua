--- Chooses the bloom, exposure and tone map with which an effect or a scene is shown.
local post_process = require("runtime.script.post_process")
local types = require("runtime.effect.schema.types")

local post_processing = {}

local POST_PROCESS = post_process.record {}
local USUAL = { bloom = true, exposure = 1, tone_map = true }

--- An effect that blends sRGB values gets a gamma-space target, unless a flag asks for post-processing, which needs
--- linear light.
---@param call table
---@param show { blend_space: string? }
---@return string? format of the target, if it is not the usual one
function post_processing.format(call, show)
  local is_post_processed = (call.bloom or 0) > 0 or (call.exposure or 1) ~= 1 or (call.tone_map or "none") ~= "none"
  return show.blend_space == "srgb" and not is_post_processed and "rgba8" or nil
end

--- A flag wins over what a scene has set. It raises if the scene has set nonsense.
---@param call table
---@param scene? mote.Scene
---@param format? string of the target
---@return mote.PostProcess
function post_processing.choose(call, scene, format)
  if format == "rgba8" then return types.options("the grade", POST_PROCESS, {}) end
  local chosen = {}
  for name, usual in pairs(USUAL) do
    chosen[name] = call[name] or (scene or USUAL)[name]
    if chosen[name] == nil then chosen[name] = usual end
  end
  return types.options("the scene", POST_PROCESS, chosen)
end

return post_processing
