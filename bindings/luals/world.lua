---@meta _
--- The tables that a world's calls take and give.

---@class mote.WorldOptions
---@field seed? integer Instances with no seed of their own take theirs from this. Default: `0`.
---@field watch? boolean Whether `update` looks for saved files, and reloads them.
---@field max_dt? number `update` drops the time past this. Default: `0.25`.
---@field max_particles? number Births past it are dropped and counted.
---@field max_unused_bytes? number The most that effects with no instance keep, unless preloaded. Default: 64 MiB.
---@field cache_folder? string Where compiled shaders are kept. An empty string keeps none.
---@field backend? "auto"|"compute"|"fragment" Default: `MOTE_BACKEND`, or else the first that the context can run.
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
---@field visible_instances integer Those that the last draw found in view.
---@field gpu_bytes integer
---@field gl_objects integer
---@field gpu_ms number
---@field dispatches integer Of the last update, and the last frame's draws.
---@field draws integer Of the last frame's draws.
---@field dropped integer Births, in all.
---@field dropped_events integer In all.
---@field shader_compiles integer In all.
---@field shader_cache_hits integer Among those compiles.

---@class mote.ParticleLight
---@field position mote.Vector In world space.
---@field color mote.Color In sRGB, with 1 in its brightest channel.
---@field intensity number Linear.
---@field range number In metres.

---@class mote.Device
---@field renderer string
---@field backend "compute"|"fragment"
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
---@field group? string Default: `"world"`, or from an instance's hook or task, that instance's group.
---@field on_node_end? "stay"|"stop"|"destroy" What it does when the node that it is attached to is destroyed. Default: `"stay"`.
---@field tint? mote.ColorLike Multiplies its colours.

---@class mote.NestedSpawnOptions: mote.SpawnOptions
---@field delay? number Seconds until it starts.
---@field space? "local"|"world" With `"world"`, it is placed in the world, and does not follow its owner. Default: `"local"`.
---@field params? table<string, mote.ParamValue|mote.Param> A `mote.param` follows one of its owner's.
---@field once? boolean Destroys it when it first finishes. Default: `true`.

---@class mote.PreloadOptions
---@field wait? boolean With `false`, each update does a little of the work. Default: `true`.

---@class mote.DrawOptions
---@field resolution? number 1, 0.5 or 0.25. Translucent particles are drawn this much smaller, and enlarged. Default: `1`.
---@field groups? string[] Only these are drawn. Default: all.
---@field layers? mote.LayerRange Only the emitters whose `layer` is in this range are drawn.

---@class mote.LayerRange
---@field from? number The lowest that is drawn.
---@field to? number The highest that is drawn.

---@class mote.GroupSettings
---@field paused? boolean Its particles, hooks and tasks wait.
---@field time_scale? number Multiplies the time that each update simulates for its instances.

---@class mote.ParticleLightOptions
---@field groups? string[] Only the lights of these are listed. Default: all.

---@class mote.FogOptions
---@field color mote.ColorLike Its alpha is the most that the fog hides.
---@field density? number For each metre. Give this, or else `to`.
---@field from? number In metres from the eye: where it starts. Default: `0`.
---@field to? number Where it is complete.

---@class mote.TextureOptions
---@field encoding? "auto"|"linear"|"srgb" Of its colours. By default floats are linear, and all else is sRGB.
---@field flip? boolean Its first row is the picture's bottom, as in a texture that has been drawn into.
---@field premultiplied? boolean Its colours have been multiplied by their alpha.
---@field live? boolean With `false`, it is read once, and not for each draw. Default: `true`.

---@class mote.PlayOptions
---@field width? integer Default: `1280`.
---@field height? integer Default: `720`.

---@class mote.SurroundingOptions
---@field name? string For `world:find`.
---@field node? mote.Node Its fields are then in this node's frame.

---@class mote.PropOptions: mote.Placement
---@field shape? "plane"|"box"|"sphere"|"mesh"|"heightmap" A `file`, a `mesh` or a `field` implies it.
---@field size? number|mote.VectorLike Of a plane, a box or a height map.
---@field radius? number Of a sphere.
---@field normal? mote.VectorLike Of a plane.
---@field file? string The .obj of a mesh.
---@field mesh? mote.Mesh|(fun(): mote.Mesh) In place of `file`.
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
