--- `mote.scene`: the hooks of a whole program, and one that is playing.
local Behaviour = require("runtime.script.hooks.behaviour")
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local camera = require("runtime.script.camera")
local errors = require("runtime.base.errors")
local task = require("runtime.script.hooks.task")
local types = require("runtime.effect.schema.types")

local scene = {}

---@class mote.SceneDefinition
---@field hooks table<string, function>
local Definition = { __name = "mote.scene" }

local HOOKS = {}
for index, name in ipairs { "on_start", "on_update", "on_reload", "on_key", "on_mouse" } do
  HOOKS[index] = { name, types.hook {} }
end
local DEFINITION = types.record(HOOKS)
local KEY = types.string {}

local MOUSE = types.record {
  { "x", types.number { required = true } },
  { "y", types.number { required = true } },
  { "dx", types.number { default = 0 } },
  { "dy", types.number { default = 0 } },
  { "button", types.integer {} },
  { "down", types.boolean {} },
  { "wheel", types.number { default = 0 } },
}

---@param written table
---@return mote.SceneDefinition
function scene.define(written)
  return setmetatable({ hooks = DEFINITION:check(written, TableCursor.new("mote.scene")) }, Definition)
end

--- It may set `bloom`, `exposure` and `tone_map`, for whatever shows it.
---@class mote.Scene: mote.PostProcessOptions
---@field world mote.World
---@field state table its own, which survives a reload
---@field camera mote.Camera
---@field width integer
---@field height integer
---@field _behaviour mote.Behaviour
---@field _keys table<string, true>
local Scene = {}

---@param self mote.Scene
---@return mote.Behaviour
local function behaviour_of(self)
  if self.world._destroyed or not self._behaviour.alive then errors.raise("this scene has been destroyed") end
  return self._behaviour
end

---@param key string SDL's name for it, in lower case: "a", "space", "left"
---@return boolean
function Scene:key_down(key)
  return self._keys[types.argument("key_down", "the key", KEY, key):lower()] == true
end

--- Runs `f(scene, ...)` as a coroutine on the world's time.
---@param f function
---@return mote.Task
function Scene:task(f, ...)
  return task.start(behaviour_of(self), f, ...)
end

--- For the program that plays the scene: passes on a key's press or release.
---@param key string
---@param down boolean
function Scene:send_key(key, down)
  key = types.argument("send_key", "the key", KEY, key):lower()
  self._keys[key] = types.argument("send_key", "down", arguments.BOOLEAN, down) or nil
  behaviour_of(self):hook("on_key", key, down)
end

--- The same for the mouse.
---@param event { x: number, y: number, dx: number?, dy: number?, button: integer?, down: boolean?, wheel: number? }
function Scene:send_mouse(event)
  behaviour_of(self):hook("on_mouse", types.options("send_mouse", MOUSE, event))
end

--- Ends its hooks and tasks, and what its `on_start` made.
function Scene:destroy()
  behaviour_of(self):finish()
end

arguments.define_class(Scene, "mote.playing_scene")

scene.OPTIONS = types.record {
  { "width", types.integer { default = 1280, min = 1 } },
  { "height", types.integer { default = 720, min = 1 } },
}

local function needs_nothing() end

---@param asset mote.Asset
---@param options table as OPTIONS gives them
---@return mote.Scene
function scene.play(asset, options)
  local view = camera.constructor { position = { 0, 2, 8 }, target = { 0, 1, 0 } }
  local self = setmetatable(
    { world = asset.world, state = {}, camera = view, width = options.width, height = options.height, _keys = {} },
    Scene
  )
  self._behaviour = Behaviour.new(asset, self, needs_nothing)
  self._behaviour.is_scene = true
  self._behaviour:start()
  return self
end

return scene
