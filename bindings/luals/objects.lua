---@meta _
--- The tables that instances, emitters and scenes take and give. classes.lua has the objects themselves.

---@class mote.EmitOptions
---@field position? mote.VectorLike In world space. It replaces the emitter's.
---@field velocity? mote.VectorLike In world space. It is added.
---@field color? mote.ColorLike It replaces the emitter's `color`.
---@field size? number It replaces the emitter's `size`.
---@field attributes? table<string, boolean|number|mote.VectorLike|mote.ColorLike> They replace the defaults, before `init` runs.

--- In world space. Any other name is one of its attributes.
---@class mote.ParticleState
---@field id integer
---@field position mote.Vector
---@field velocity mote.Vector
---@field age number
---@field lifetime number
---@field [string] any

---@class mote.SceneDefinition

---@class mote.SceneHooks
---@field on_start? fun(scene: mote.Scene) # When it is played or reloaded.
---@field on_update? fun(scene: mote.Scene, dt: number) # Before each update's simulation.
---@field on_reload? fun(scene: mote.Scene, why: "reload"|"restore") # In place of `on_start`, so that what that made stays.
---@field on_key? fun(scene: mote.Scene, key: string, down: boolean) # Keys have SDL's names, in lower case.
---@field on_mouse? fun(scene: mote.Scene, event: mote.MouseEvent) # It replaces the window's orbit camera.

---@class mote.MouseInput
---@field x number In pixels from the left.
---@field y number In pixels from the top.
---@field dx? number
---@field dy? number
---@field wheel? number
---@field button? integer For a click: 1 left, 2 right, 3 middle.
---@field down? boolean For a click.

---@class mote.MouseEvent: mote.MouseInput
---@field dx number
---@field dy number
---@field wheel number
