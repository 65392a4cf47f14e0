--- The playground's picture: one effect or scene on the canvas, as `mote run` shows it in a window.
local Asset = require("runtime.script.loading.asset")
local Playback = require("bindings.viewer.playback")
local framing = require("bindings.viewer.framing")
local mote = require("mote")
local prop = require("runtime.script.prop")
local protected = require("runtime.script.hooks.protected")

--- The shape of picture that a setting's camera is made for.
local SETTING_ASPECT = 4 / 3

--- How the gallery shows an effect. With no `eye`, the camera is found by playing the effect.
---@class mote.web.Setting
---@field eye? number[]
---@field target? number[]
---@field background? string
---@field props? table[] the options of each
---@field lights? table[]

---@class mote.web.Stage
---@field private world mote.World
---@field private present function
---@field private playback mote.Playback
---@field private setting mote.web.Setting
---@field private asset mote.Asset
local Stage = { __name = "mote.stage" }
Stage.__index = Stage

---@param world mote.World
---@param present function
---@return mote.web.Stage
function Stage.new(world, present)
  return setmetatable({ world = world, present = present }, Stage)
end

---@private
---@param aspect number
---@return mote.Camera
function Stage:first_camera(aspect)
  if not self.setting.eye then return (framing(self.asset, aspect, prop.boxes(self.world))) end
  local target = mote.vec3(self.setting.target)
  local away = (mote.vec3(self.setting.eye) - target) * math.max(SETTING_ASPECT / aspect, 1)
  return mote.camera { position = target + away, target = target }
end

--- The file must have been loaded.
---@param path string
---@param setting mote.web.Setting
---@param width integer
---@param height integer
function Stage:open(path, setting, width, height)
  local world = self.world
  self.setting, self.asset = setting, assert(Asset.find(world, path))
  for _, options in ipairs(setting.props or {}) do
    world:prop(options)
  end
  for _, options in ipairs(setting.lights or {}) do
    world:light(options)
  end
  local show ---@type mote.Show
  if Asset.kind_of(self.asset.current.value) == "scene" then
    show = { scene = world:play(path, { width = width, height = height }) }
  else
    show = { effect = world:spawn(path), blend_space = self.asset.current.value.blend_space }
    show.camera = self:first_camera(width / height)
  end
  self.playback = Playback.new(world, show, {})
end

--- Points the camera at the effect as it now is.
---@param aspect number
function Stage:reframe(aspect)
  if self.playback:effect() then self.playback.show.camera = framing(self.asset, aspect, prop.boxes(self.world)) end
end

--- Updates, and draws on the canvas.
---@return { errors: mote.Error[], particles: integer, dropped: integer, compiling: boolean?, distance: number? }
function Stage:frame(dt, width, height)
  local playback = self.playback
  playback:resize(width, height, "rgba16f")
  playback:update(dt)
  local post_process, errors = playback:draw(self.setting.background)
  self.present(self.world._core, playback.target._core, post_process)
  for index, failure in ipairs(errors) do
    errors[index] = protected.describe(failure)
  end
  local stats = self.world:stats()
  local view = playback.show.camera
  return {
    errors = errors,
    particles = stats.particles,
    dropped = stats.dropped,
    compiling = self.world._compiling,
    distance = view and mote.math.distance(view.position, view.target),
  }
end

--- The effect's params, in order of name, each with its default as four numbers.
---@return { name: string, kind: string, numbers: number[], is_vec2: boolean }[]
function Stage:params()
  local list = {}
  for name, param in pairs(self.playback:effect() and self.asset.current.plan.definition.params or {}) do
    list[param.index + 1] = { name = name, kind = param.kind, numbers = param.numbers, is_vec2 = param.is_vec2 }
  end
  return list
end

---@param name string
---@param value number|number[]
function Stage:set(name, value)
  local effect = self.playback:effect()
  if effect then effect:set(name, value) end
end

---@param paused boolean
function Stage:set_paused(paused)
  self.playback:set_paused(paused)
end

function Stage:mouse(event, height)
  self.playback:mouse(event, height)
end

function Stage:key(key, down)
  self.playback:key(key, down)
end

function Stage:destroy()
  if self.playback and self.playback.target then self.playback.target:destroy() end
end

return Stage
