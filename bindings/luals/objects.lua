---@meta _
--- What a world holds.

--- Each call is relative to the parent.
---@class mote.Movable
---@field name string?
---@field set_position fun(self: mote.Movable, position: mote.VectorLike) # The next update's births are spread along the way.
---@field set_rotation fun(self: mote.Movable, rotation: mote.RotationLike)
---@field set_scale fun(self: mote.Movable, scale: number|mote.VectorLike)
---@field teleport fun(self: mote.Movable, position: mote.VectorLike) # Moves it with no streak and no inherited velocity.

--- A transform in a hierarchy.
---@class mote.Node: mote.Movable
---@field set_parent fun(self: mote.Node, parent?: mote.Node) # Under a new parent it keeps its offset. With nil it stays where it is.
---@field world_position fun(self: mote.Node): mote.Vector
---@field destroy fun(self: mote.Node) # What is attached to it stays where it is.

--- One playing copy of an effect. It lives on when its handle is collected.
---@class mote.Instance: mote.Movable
---@field world mote.World
---@field state table Its own, which survives a reload.
---@field emitter fun(self: mote.Instance, which: string|integer): mote.Emitter # By name, or by index from 1.
---@field emitters fun(self: mote.Instance): mote.Emitter[] # In the order that they are drawn.
---@field set fun(self: mote.Instance, param: string, value: mote.ParamValue) # Sets one of its params.
---@field get fun(self: mote.Instance, param: string): any # A param: a number, a vector or a colour.
---@field attach fun(self: mote.Instance, node?: mote.Node) # Under a node it keeps its offset. With nil it stays where it is.
---@field bind fun(self: mote.Instance, name: string, node?: mote.Node) # For forces and colliders that say `node = name`, and for `env.nodes`.
---@field position fun(self: mote.Instance): mote.Vector # In world space.
---@field time fun(self: mote.Instance): number # Seconds played.
---@field set_visible fun(self: mote.Instance, visible: boolean) # A hidden instance is still simulated.
---@field set_time_scale fun(self: mote.Instance, scale: number)
---@field pause fun(self: mote.Instance)
---@field resume fun(self: mote.Instance)
---@field stop fun(self: mote.Instance) # Ends its rates and bursts. The living finish their lives.
---@field restart fun(self: mote.Instance) # Clears it, and runs `on_start`.
---@field seek fun(self: mote.Instance, time: number) # Clears it, and replays without hooks.
---@field finished fun(self: mote.Instance): boolean # Nothing is alive, or still to be born.
---@field on fun(self: mote.Instance, name: string, listener: fun(e: mote.Event)): mote.Listener # Hears what its own particles send.
---@field task fun(self: mote.Instance, f: fun(fx: mote.Instance, ...), ...): mote.Task # Runs `f` as a coroutine, in which `mote.wait` sleeps.
---@field destroy fun(self: mote.Instance) # Also ends its tasks and listeners, and what its `on_start` made.

---@class mote.EmitOptions
---@field position? mote.VectorLike In world space. It replaces the emitter's.
---@field velocity? mote.VectorLike In world space. It is added.

--- In world space. Any other name is one of its attributes.
---@class mote.ParticleState
---@field id integer
---@field position mote.Vector
---@field velocity mote.Vector
---@field age number
---@field lifetime number
---@field [string] any

--- One emitter of one instance. The handle follows it through reloads.
---@class mote.Emitter
---@field name string?
---@field emit fun(self: mote.Emitter, count: number, options?: mote.EmitOptions) # They are born at the start of the next update.
---@field set_active fun(self: mote.Emitter, active: boolean) # Overrides the definition.
---@field set_rate fun(self: mote.Emitter, rate: number) # Overrides the definition, in births a second.
---@field set_force fun(self: mote.Emitter, force: mote.VectorLike) # In world axes. It adds to the world's.
---@field attach fun(self: mote.Emitter, node?: mote.Node) # With nil it follows its instance again.
---@field count fun(self: mote.Emitter): integer # It waits for the GPU.
---@field particles fun(self: mote.Emitter, most?: number): mote.ParticleState[] # The living, or a sample of them, in order of id. It waits for the GPU.

--- An opaque solid.
---@class mote.Prop: mote.Movable
---@field attach fun(self: mote.Prop, node?: mote.Node)
---@field world_position fun(self: mote.Prop): mote.Vector
---@field set_color fun(self: mote.Prop, color: mote.ColorLike) # Alpha has no effect.
---@field set_visible fun(self: mote.Prop, visible: boolean) # A hidden prop is not in the depth buffer either.
---@field destroy fun(self: mote.Prop)

---@class mote.Light: mote.Movable
---@field set fun(self: mote.Light, changes: mote.LightSettings) # If one is refused, none changes.
---@field attach fun(self: mote.Light, node?: mote.Node)
---@field world_position fun(self: mote.Light): mote.Vector
---@field set_visible fun(self: mote.Light, visible: boolean) # Switches it on or off.
---@field destroy fun(self: mote.Light)

--- One of a world's own forces or colliders.
---@class mote.Surrounding
---@field name string?
---@field set fun(self: mote.Surrounding, changes: table<string, any>) # Changes those fields, and keeps the rest.
---@field attach fun(self: mote.Surrounding, node?: mote.Node) # Its fields are then in the node's frame.
---@field destroy fun(self: mote.Surrounding)

--- What a particle sent, two updates ago.
---@class mote.Event
---@field name string
---@field fx mote.Instance
---@field id integer Of the particle.
---@field position mote.Vector In world space.
---@field velocity mote.Vector
---@field normal mote.Vector Of the surface in a collision, and otherwise zero.
---@field value number

---@class mote.Listener
---@field cancel fun(self: mote.Listener)

---@class mote.Task
---@field cancel fun(self: mote.Task)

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

--- A scene that is playing. It may set `bloom`, `exposure` and `tone_map`, for whatever shows it.
---@class mote.Scene: mote.Grade
---@field world mote.World
---@field state table Its own, which survives a reload.
---@field camera mote.Camera
---@field width integer
---@field height integer
---@field key_down fun(self: mote.Scene, key: string): boolean # By SDL's name: "a", "space", "left".
---@field task fun(self: mote.Scene, f: fun(scene: mote.Scene, ...), ...): mote.Task # Runs `f` as a coroutine, in which `mote.wait` sleeps.
---@field send_key fun(self: mote.Scene, key: string, down: boolean) # For the host that plays it.
---@field send_mouse fun(self: mote.Scene, event: mote.MouseInput) # For the host that plays it.
---@field destroy fun(self: mote.Scene) # Ends its hooks and tasks, and what its `on_start` made.
