---@meta _
--- A world, and the options of its calls.

---@class mote.WorldOptions
---@field seed? integer Instances with no seed of their own take theirs from this. Default: `0`.
---@field watch? boolean Whether `update` looks for saved files, and reloads them.
---@field max_dt? number `update` drops the time past this. Default: `0.25`.
---@field max_particles? number Births past it are dropped and counted.
---@field splat_limit? number Additive sprites up to this many pixels across are splats. 0 draws only quads.
---@field on_error? fun(error: mote.Error) # Gets each new error of a hook, task, reload or particle. Default: to stderr.
---@field on_reload? fun(path: string) # Gets each file that is reloaded.

---@class mote.Error
---@field file string
---@field line integer
---@field message string

---@class mote.Stats
---@field particles integer
---@field instances integer
---@field gpu_bytes integer
---@field gl_objects integer
---@field gpu_ms number
---@field dispatches integer Of the last update and draw.
---@field draws integer Of the last update and draw.
---@field dropped integer Births, in all.
---@field dropped_events integer In all.
---@field shader_compiles integer In all.
---@field shader_cache_hits integer Among those compiles.

---@class mote.Device
---@field renderer string
---@field software boolean
---@field memory integer In bytes.
---@field splat_limit number

---@class mote.Placement
---@field name? string For `world:find`.
---@field position? mote.VectorLike
---@field rotation? mote.RotationLike
---@field scale? number|mote.VectorLike

---@class mote.NodeOptions: mote.Placement
---@field parent? mote.Node

---@class mote.SpawnOptions: mote.Placement
---@field node? mote.Node That it is attached to.
---@field nodes? table<string, mote.Node> For forces and colliders that say `node = name`, and for `env.nodes`.
---@field seed? integer
---@field params? table<string, mote.ParamValue>
---@field once? boolean Destroys it when it first finishes.

---@class mote.PlayOptions
---@field width? integer Default: `1280`.
---@field height? integer Default: `720`.

---@class mote.SurroundingOptions
---@field name? string For `world:find`.
---@field node? mote.Node Its fields are then in this node's frame.

---@class mote.PropOptions: mote.Placement
---@field shape? "plane"|"box"|"sphere"|"mesh"|"heightmap" A `file` or a `field` implies it.
---@field size? number|mote.VectorLike Of a plane, a box or a height map.
---@field radius? number Of a sphere.
---@field normal? mote.VectorLike Of a plane.
---@field file? string The .obj of a mesh.
---@field field? mote.Field|string The heights of a height map.
---@field color? mote.ColorLike Default: `"#808080"`.
---@field node? mote.Node That it is attached to.

---@class mote.LightSettings
---@field color? mote.ColorLike Default: white.
---@field ground_color? mote.ColorLike Of an ambient light, on what faces down.
---@field intensity? number Linear. Default: `1`.
---@field direction? mote.VectorLike The way that a directional or spot light travels. Default: down.
---@field range? number Of a point or spot light. Default: `10`.
---@field angle? number From a spot light's axis to its edge, in radians.
---@field softness? number The outer share of that angle over which it fades. Default: `0.2`.
---@field shadows? boolean Of a directional or spot light.
---@field shadow_distance? number How far ahead of the camera a directional light's shadows fall. Default: `30`.
---@field shadow_resolution? integer Texels across its shadow map.
---@field position? mote.VectorLike
---@field rotation? mote.RotationLike

---@class mote.LightOptions: mote.LightSettings
---@field kind "directional"|"point"|"spot"|"ambient"
---@field name? string For `world:find`.
---@field node? mote.Node That it is attached to.

--- As much of a world as a mod may use.
---@class mote.ModWorld
---@field spawn fun(self: mote.ModWorld, effect: string|mote.Effect, options?: mote.SpawnOptions): mote.Instance # Plays a path, a mounted name such as `"mote:campfire"`, or an effect.
---@field preload fun(self: mote.ModWorld, source: string|mote.Effect|mote.SceneDefinition): "effect"|"scene" # Compiles now, so that a spawn does not hitch.
---@field find fun(self: mote.ModWorld, name: string): mote.Instance|any # The oldest instance of that name, or else node, prop, light, force or collider, or nil.
---@field instances fun(self: mote.ModWorld): mote.Instance[] # Oldest first.
---@field node fun(self: mote.ModWorld, options?: mote.NodeOptions): mote.Node # A transform, which things attach to.
---@field prop fun(self: mote.ModWorld, options: mote.PropOptions): mote.Prop # An opaque solid, which hides particles.
---@field light fun(self: mote.ModWorld, options: mote.LightOptions): mote.Light # It lights props, and emitters that are `lit`.
---@field add_force fun(self: mote.ModWorld, force: mote.Force, options?: mote.SurroundingOptions): mote.Surrounding # It acts on all stored particles.
---@field add_collider fun(self: mote.ModWorld, collider: mote.Collider, options?: mote.SurroundingOptions): mote.Surrounding # It acts on all stored particles.
---@field on fun(self: mote.ModWorld, name: string, listener: fun(e: mote.Event|table, mod_name?: string)): mote.Listener # Hears events from any instance, and what mods send.

--- The instances, nodes and scenes that share a clock and are drawn together.
---@class mote.World: mote.ModWorld
---@field play fun(self: mote.World, scene: string|mote.SceneDefinition, options?: mote.PlayOptions): mote.Scene # Starts a scene, which `update` then drives.
---@field update fun(self: mote.World, dt: number) # Simulates `dt` seconds, up to `max_dt`.
---@field advance fun(self: mote.World, seconds: number) # Simulates all of `seconds`, and calls hooks 60 times a second.
---@field draw fun(self: mote.World, camera: mote.AnyCamera, target?: mote.Target|mote.Framebuffer) # With no target, into the bound framebuffer. It never moves time.
---@field capture fun(self: mote.World, options?: mote.CaptureOptions): mote.Image # Draws into a new image.
---@field set_force fun(self: mote.World, force: mote.VectorLike) # In world axes. It is divided by mass.
---@field set_gravity fun(self: mote.World, gravity: mote.VectorLike) # An acceleration, which is zero at first.
---@field set_time_scale fun(self: mote.World, scale: number)
---@field set_quality fun(self: mote.World, quality: number) # From 0 to 1. It scales rates and bursts.
---@field pause fun(self: mote.World) # A scene's `on_update` still runs, with a `dt` of 0.
---@field resume fun(self: mote.World)
---@field reload fun(self: mote.World): integer # Applies saved changes, and gives how many files.
---@field errors fun(self: mote.World): mote.Error[] # Those that stand.
---@field stats fun(self: mote.World): mote.Stats # It never waits, so counts may be two updates old.
---@field device fun(self: mote.World): mote.Device # The GPU that it runs on.
---@field save fun(self: mote.World): string # A snapshot of all that it holds.
---@field restore fun(self: mote.World, bytes: string) # Replaces all that it holds, or else raises and changes nothing.
---@field mount fun(self: mote.World, name: string, folder: string) # Lets `"name:fire"` stand for a path.
---@field load_mods fun(self: mote.World, folder: string, budget?: mote.Budget): mote.ModStatus[] # Loads each new folder in it that has a `mod.lua`.
---@field mods fun(self: mote.World): mote.ModStatus[] # In the order of loading.
---@field load_mod fun(self: mote.World, name: string) # Loads it afresh.
---@field unload_mod fun(self: mote.World, name: string) # Turns it off, and undoes its edits.
---@field signal fun(self: mote.World, name: string, data?: table) # Calls each mod's `on_signal` with a copy.
---@field sync fun(self: mote.World) # Waits for the GPU, after which `stats` is exact.
---@field destroy fun(self: mote.World) # Frees everything.
