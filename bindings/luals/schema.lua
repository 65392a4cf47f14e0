---@meta _
--- Made by `./dev generate`, from the schema in runtime/effect/.

---@class mote.Shapes
local shape = {}

--- A ball. In 2D, a disc.
---@param fields? mote.SphereShape
---@return mote.Shape
function shape.sphere(fields) end

--- The half of a ball that is towards +Y. In 2D, half a disc.
---@param fields? mote.HemisphereShape
---@return mote.Shape
function shape.hemisphere(fields) end

--- The emitter's own position.
---@param fields? mote.PointShape
---@return mote.Shape
function shape.point(fields) end

--- A straight line.
---@param fields? mote.LineShape
---@return mote.Shape
function shape.line(fields) end

--- A filled box. In 2D, a rectangle.
---@param fields? mote.BoxShape
---@return mote.Shape
function shape.box(fields) end

--- A flat rectangle.
---@param fields? mote.PlaneShape
---@return mote.Shape
function shape.plane(fields) end

--- A flat, filled circle.
---@param fields? mote.DiscShape
---@return mote.Shape
function shape.disc(fields) end

--- A disc with a hole. With equal radii, a circle.
---@param fields? mote.RingShape
---@return mote.Shape
function shape.ring(fields) end

--- A filled cone, with its tip at the emitter, that opens along +Y. In 2D, a triangle.
---@param fields? mote.ConeShape
---@return mote.Shape
function shape.cone(fields) end

--- A filled cylinder along Y, centred on the emitter. `"outward"` is away from its axis. In 2D, a rectangle.
---@param fields? mote.CylinderShape
---@return mote.Shape
function shape.cylinder(fields) end

--- A filled tube around a flat circle. In 2D, a ring.
---@param fields? mote.TorusShape
---@return mote.Shape
function shape.torus(fields) end

--- The surface of a mesh. `direction = "outward"` follows its normals. In 2D it is flattened along Z.
---@param fields? mote.MeshShape|string|mote.Mesh|(fun(): mote.Mesh) # or its `file` alone
---@return mote.Shape
function shape.mesh(fields) end

--- A flat picture, as dense as its alpha. Each pixel's colour multiplies `color`. Its top is towards -Z, or in 2D +Y.
---@param fields? mote.ImageShape|string # or its `file` alone
---@return mote.Shape
function shape.image(fields) end

---@class mote.Forces
local force = {}

--- An acceleration, the same for any mass.
---@param fields? mote.GravityForce|mote.VectorOfVarying|mote.Varying # or its `acceleration` alone
---@return mote.Force
function force.gravity(fields) end

--- A force, which is divided by mass.
---@param fields? mote.ConstantForce|mote.VectorOfVarying|mote.Varying # or its `force` alone
---@return mote.Force
function force.constant(fields) end

--- Slows a particle in proportion to its speed: dv/dt = -amount × v.
---@param fields? mote.DragForce|number|mote.Varying # or its `amount` alone
---@return mote.Force
function force.drag(fields) end

--- Drag in moving air: dv/dt = amount × (velocity - v).
---@param fields? mote.WindForce|mote.VectorOfVarying|mote.Varying # or its `velocity` alone
---@return mote.Force
function force.wind(fields) end

--- Accelerates particles towards a point. With the defaults, by strength / distance² from 1 m out.
---@param fields? mote.AttractForce
---@return mote.Force
function force.attract(fields) end

--- Accelerates particles around an axis, anticlockwise as seen from its tip. Add drag to steady their speed.
---@param fields? mote.VortexForce
---@return mote.Force
function force.vortex(fields) end

--- Accelerates particles by curl noise, which swirls them and never gathers them.
---@param fields? mote.TurbulenceForce|number|mote.Varying # or its `strength` alone
---@return mote.Force
function force.turbulence(fields) end

--- Accelerates particles by a grid of vectors that fills a box.
---@param fields? mote.FieldForce
---@return mote.Force
function force.field(fields) end

---@class mote.Colliders
local collider = {}

--- A plane with no edge. All that lies behind it is solid.
---@param fields? mote.PlaneCollider
---@return mote.Collider
function collider.plane(fields) end

--- A ball.
---@param fields? mote.SphereCollider
---@return mote.Collider
function collider.sphere(fields) end

--- A box.
---@param fields? mote.BoxCollider
---@return mote.Collider
function collider.box(fields) end

--- All that is within `radius` of a line.
---@param fields? mote.CapsuleCollider
---@return mote.Collider
function collider.capsule(fields) end

--- Terrain, with u along +X and v along +Z. All that lies under it is solid.
---@param fields? mote.HeightmapCollider
---@return mote.Collider
function collider.heightmap(fields) end

--- A closed mesh, baked to a distance field.
---@param fields? mote.MeshCollider
---@return mote.Collider
function collider.mesh(fields) end

--- What the last `draw` saw: its depth buffer, from its camera.
---@param fields? mote.DepthCollider
---@return mote.Collider
function collider.depth(fields) end

---@class mote.EffectFields
---@field emitters? mote.EmitterFields[] # Drawn in this order.
---@field effects? mote.NestedEffect[] # Other effects that play as a part of it.
---@field params? table<string, mote.ParamValue> # Live values by name, one set for each instance: numbers, vectors and colours.
---@field max_distance? number|mote.Param # From the camera. An instance fades over the last fifth, and past it costs little. > 0.
---@field when_unseen? "play"|"sleep" # Whether an instance's particles go on or pause while no camera sees it. Default: `"play"`.
---@field priority? number # Under the world's `max_particles`, its births take the room of lower priorities. Default: `0`.
---@field max_instances? integer # The most that play at once. One more stops the oldest. ≥ 1.
---@field blend_space? "linear"|"srgb" # How the `mote` program blends it. In a game, the surface decides. Default: `"linear"`.
---@field on_start? fun(fx: mote.Instance) # `(fx)`, when it is spawned, restarted or reloaded.
---@field on_update? fun(fx: mote.Instance, dt: number) # `(fx, dt)`, before each update's simulation.
---@field on_reload? fun(fx: mote.Instance, why: "reload"|"restore") # `(fx, why)`, in place of `on_start` after a `"reload"` or a `"restore"`.
---@field on_event? fun(fx: mote.Instance, name: string, e: mote.Event) # `(fx, name, e)`, for each event that its particles or its nested effects send.
---@field on_finish? fun(fx: mote.Instance) # `(fx)`, each time that `finished()` becomes true.

---@class mote.EmitterFields
---@field name? string # For `fx:emitter`. A reload matches emitters by name, and those with none by their order.
---@field active? boolean # Whether its rates and bursts apply. `emit` works either way. Default: `true`.
---@field rate? number|mote.Param|mote.Range # Births a second. The k-th is at exactly k / rate. ≥ 0. Default: `0`.
---@field rate_over_time? mote.Curve|mote.Wave # Multiplies `rate`, across `duration`. It starts again with each loop.
---@field rate_per_meter? number|mote.Param # Births for each metre that the emitter moves. ≥ 0. Default: `0`.
---@field bursts? mote.Burst[] # See Bursts.
---@field delay? number|mote.Param|mote.Range # Seconds before it starts. A loop does not repeat it. ≥ 0. Default: `0`.
---@field duration? number|mote.Param # Seconds that it emits for. ≥ 0. Default: `math.huge`.
---@field loop? boolean # Starts again each time that `duration` ends. Default: `false`.
---@field prewarm? number|mote.Param # Seconds that it has already run when it is spawned. ≥ 0, ≤ 3600. Default: `0`.
---@field capacity? number|mote.Param # The most alive in one instance. Births past it are dropped and counted. ≥ 0. Default: `math.huge`.
---@field essential? boolean # The world's `set_quality` leaves it alone. Default: `false`.
---@field shape? mote.Shape|fun(): mote.Shape # See Shapes.
---@field offset? mote.VectorOfVarying|mote.Varying # Moves the shape. Default: `{ 0, 0, 0 }`.
---@field space? "world"|"local" # Whether the born stay behind, or move with the emitter. Default: `"world"`.
---@field plane? "xy" # 2D: shapes and spread stay in this plane, and sprites turn with the node.
---@field lifetime? number|mote.Varying # Seconds. ≥ 0. Default: `1`.
---@field speed? number|mote.Varying # Along `direction`. Default: `0`.
---@field direction? mote.VectorOfVarying|mote.Varying|"outward" # Or `"outward"`, from the centre of the shape. Default: `{ 0, 1, 0 }`.
---@field spread? number|mote.Varying # Half the angle of a cone around `direction`. π is all ways. ≥ 0. Default: `0`.
---@field velocity? mote.VectorOfVarying|mote.Varying # Added to that. Default: `{ 0, 0, 0 }`.
---@field inherit_velocity? number|mote.Varying # The share of the emitter's own velocity that is added, in world space. Default: `0`.
---@field mass? number|mote.Varying # Divides forces, but not gravity or drag. > 0. Default: `1`.
---@field angle? number|mote.Varying # The sprite's turn, from +X towards +Y. Default: `0`.
---@field spin? number|mote.Varying # Radians a second. Default: `0`.
---@field forces? (mote.Force|(fun(): mote.Force))[] # See Forces.
---@field mass_over_life? mote.Curve|mote.Wave # Multiplies `mass`.
---@field speed_over_life? mote.Curve|mote.Wave # Multiplies how fast it travels, and leaves its velocity alone.
---@field colliders? (mote.Collider|(fun(): mote.Collider))[] # See Colliders.
---@field radius? number|mote.Varying # A particle's own, for collisions. A node's scale does not change it. ≥ 0. Default: `0`.
---@field wrap? mote.Wrap # `{ size = }`: a box around the emitter whose opposite sides meet. An axis with no size does not wrap.
---@field size? number|mote.Varying # Full width. The node's largest scale multiplies it; in 2D, that of x and y. ≥ 0. Default: `0.1`.
---@field aspect? number|mote.Varying # Height over width. ≥ 0. Default: `1`.
---@field pivot? mote.VectorOfVarying|mote.Varying # The point that it stands and turns on, in widths and heights from its centre: `{ 0, -0.5 }` is its foot. Default: `{ 0, 0 }`.
---@field size_unit? "world"|"pixels" # What `size` counts. Default: `"world"`.
---@field min_pixels? number|mote.Varying # The least width on screen. Without it, a sprite under a pixel fades. ≥ 0. Default: `0`.
---@field size_over_life? mote.Curve|mote.Wave # Multiplies `size`.
---@field color? mote.ColorOfVarying|mote.Varying # Multiplies the sprite or texture. Default: `"#ffffff"`.
---@field color_over_life? mote.Gradient # Multiplies `color`, in sRGB.
---@field intensity? number|mote.Varying # Multiplies the light, linearly. ≥ 0. Default: `1`.
---@field intensity_over_life? mote.Curve|mote.Wave # Multiplies `intensity`.
---@field sprite? "soft"|"disc"|"square"|"triangle" # A built-in shape. Default: `"soft"`.
---@field texture? string # A PNG, JPEG, TGA or BMP, which replaces `sprite`, or the game's own.
---@field atlas? mote.Atlas # Cuts the texture into cells.
---@field frame? number|mote.Varying # The cell, from 0 at the top left, rounded down: `mote.range(0, 4)` picks among four. With a flipbook, where it starts. ≥ 0. Default: `0`.
---@field flipbook? mote.Flipbook # Plays through cells.
---@field filter? "linear"|"nearest" # How the texture is sampled. Default: `"linear"`.
---@field blend? "alpha"|"add"|"premultiplied"|"cutout"|"multiply"|"screen"|"distort" # With `"premultiplied"`, colour and texture are taken to be so. `"cutout"` is opaque where alpha is 0.5 or more, and writes depth. Default: `"alpha"`.
---@field blend_factors? mote.BlendFactors # Any other blend.
---@field layer? number # Higher layers are drawn later. Default: `0`.
---@field sort? "depth"|"age" # Draws the particles of all its instances from back to front, or the oldest first. Added light needs none.
---@field align? "camera"|"velocity"|"vertical"|"ground"|"fixed" # See alignment. The default is `"camera"`, with `stretch` `"velocity"`, and with `rotation` or `angular_velocity` `"fixed"`.
---@field stretch? number|mote.Varying # Motion blur: lengthens it back to where it was this many seconds ago. ≥ 0. Default: `0`.
---@field depth_fade? number|mote.Varying # It fades out over this distance in front of what is behind it. ≥ 0. Default: `0`.
---@field near_fade? number|mote.Varying # It starts to fade this far ahead of the camera, and is gone at half of that. ≥ 0. Default: `0`.
---@field rotation? mote.RotationLike|mote.VectorOfVarying|mote.Varying # From the emitter's frame at birth: a `mote.rotation`, or Euler angles, which turn about Z, then X, then Y. Default: `{ 0, 0, 0 }`.
---@field angular_velocity? mote.VectorOfVarying|mote.Varying # In its own axes. It turns about this vector, whose length is in radians a second. A param is read at birth. Default: `{ 0, 0, 0 }`.
---@field spin_over_life? mote.Curve|mote.Wave # Multiplies `spin` and `angular_velocity`. A param is read at birth.
---@field scale? number|mote.VectorOfVarying|mote.Varying # Multiplies `size` along each of its own axes. ≥ 0. Default: `1`.
---@field scale_over_life? mote.Curve|mote.Wave # A curve of vectors, which multiplies `scale`.
---@field trail? mote.Trail|boolean # A tail behind each particle.
---@field ribbon? mote.Ribbon|boolean # One strip through an instance's particles, in place of their sprites.
---@field mesh? string|mote.Mesh|(fun(): mote.Mesh)|{ file: string } # An .obj or a `mote.mesh`, in place of the sprite. `size` multiplies its coordinates.
---@field lit? boolean # Whether the world's lights shade it. The default is so for a normal map or a solid mesh.
---@field light_wrap? number|mote.Param # How far light reaches round it: 0 for a solid, and up to 1 for smoke. ≥ 0, ≤ 1. Default: `0`.
---@field normal_map? string # An image with the texture's cells, whose red is right, green up and blue out.
---@field cast_shadows? boolean # Whether it stops light, by its alpha. Default: `false`.
---@field light? mote.ParticleLightFields|boolean # Makes its brightest particles point lights.
---@field flare? mote.Flare|boolean # Makes it the glow of a light, with lens ghosts.
---@field uv_scroll? mote.VectorOfVarying|mote.Varying # What each second adds to the place where the texture and the normal map are read. Default: `{ 0, 0 }`.
---@field uv_scale? number|mote.VectorOfVarying|mote.Varying # How often they repeat, across and down. Default: `1`.
---@field uv_offset? mote.VectorOfVarying|mote.Varying # Where they start. With a range, each particle shows another part. Default: `{ 0, 0 }`.
---@field mask? mote.Mask|boolean # A second texture, which hides.
---@field erode? mote.Erode|boolean # Eats it away.
---@field color_ramp? mote.Gradient # Replaces the texture's colours, from its darkest at 0 to its brightest at 1.
---@field fresnel? number|mote.Varying # Only its rim shows: the higher, the thinner. Below 0, the rim fades. Default: `0`.
---@field specular? number|mote.Varying # The strength of the highlights that lights leave on it. ≥ 0. Default: `0`.
---@field shininess? number|mote.Varying # The higher, the smaller a highlight. ≥ 1. Default: `32`.
---@field distortion? number|mote.Varying # For `blend = "distort"`: the shift, as a share of the picture's height. Default: `0.02`.
---@field decal? mote.Decal|boolean # Projects it onto the scene.
---@field two_sided? boolean # Whether the back of a mesh or a flat sprite shows. By default only a translucent mesh hides it.
---@field depth_test? boolean # Whether what is in front of it hides it. Default: `true`.
---@field textures? table<string, string> # Up to 8 images for `pixel` to sample, as `name = path`.
---@field attributes? table<string, boolean|mote.Value> # More fields of `p`, as `name = default`: up to 64 numbers, booleans, vectors and colours.
---@field init? fun(p: mote.Particle, env: mote.Env) # `(p, env)`, once the birth fields are drawn.
---@field update? fun(p: mote.Particle, dt: number, env: mote.Env) # `(p, dt, env)`, before each step's motion.
---@field look? fun(p: mote.Particle, env: mote.Env) # `(p, env)`, at each draw. What it writes does not last.
---@field pixel? fun(p: mote.Particle, px: mote.Pixel, env: mote.Env): mote.ColorLike|false|nil, number? # `(p, px, env)`, for each pixel.
---@field stateless? boolean # Stores nothing for each particle, and works each out from its birth at every draw. Default: `false`.
---@field on_birth? mote.Action|mote.Action[] # Actions, where it starts.
---@field on_collide? mote.Action|mote.Action[] # Actions, where it first strikes a collider in a step.
---@field on_death? mote.Action|mote.Action[] # Actions, where its life ends or it is killed.
---@field while_alive? mote.WhileAlive|mote.WhileAlive[] # Children along its path.

---@class mote.NestedEffect
---@field effect mote.Effect|string # A path from this file, a mounted name, a `mote.effect` or a variant.
---@field name? string # For `fx:effect(name)` and `fx:spawn(name)`. A reload matches it by this.
---@field active? boolean # With `false`, it is only loaded, and plays at each `fx:spawn(name)`. Default: `true`.
---@field delay? number # Seconds until it starts. ≥ 0, ≤ 3.16224e+07. Default: `0`.
---@field position? mote.VectorLike # In its owner's frame. ≥ -1e+09, ≤ 1e+09. Default: `{ 0, 0, 0 }`.
---@field rotation? mote.RotationLike|mote.VectorLike # A `mote.rotation`, or Euler angles about Z, then X, then Y. Default: `{ 0, 0, 0 }`.
---@field scale? number|mote.VectorLike # Times its owner's. Default: `1`.
---@field params? table<string, mote.ParamValue|mote.Param> # Values for its params. A `mote.param` follows one of its owner's.

---@class mote.Action
---@field emit? string # The name of the emitter that gives the children.
---@field count? number|mote.Varying # Children. A fraction is the chance of one more. ≥ 0, ≤ 65536. Default: `1`.
---@field inherit? mote.Inherit # See Inheriting.
---@field follow? boolean # The children move with their parent, for as long as it lives. Default: `false`.
---@field event? string # The name of an event to send to Lua.
---@field chance? number|mote.Varying # That the action happens at all. The default is always. ≥ 0, ≤ 1.

---@class mote.WhileAlive
---@field emit string # The name of the emitter that gives the children.
---@field rate? number|mote.Varying # Children for each second of the parent's life. ≥ 0. Default: `0`.
---@field rate_per_meter? number|mote.Varying # Children for each metre that the parent moves. ≥ 0. Default: `0`.
---@field inherit? mote.Inherit # See Inheriting.
---@field follow? boolean # The children move with their parent, for as long as it lives. Default: `false`.

---@class mote.ParticleLightFields
---@field intensity? number|mote.Varying # As for a point light. The particle's colour, alpha and intensity multiply it. ≥ 0. Default: `1`.
---@field range? number|mote.Varying # In metres, whatever the node's scale. ≥ 0. Default: `10`.
---@field most? integer # How many of an instance's particles give light: the brightest. ≥ 1, ≤ 32. Default: `1`.

---@class mote.WaveFields
---@field offset? number|mote.Varying # The value that it swings about. Default: `0`.
---@field amplitude? number|mote.Varying # How far it swings. Default: `1`.
---@field frequency? number|mote.Varying # Swings in one life. Default: `1`.
---@field phase? number|mote.Varying # In radians. Default: `0`.

---@class mote.SphereShape
---@field radius? number|mote.Varying # Its radius. ≥ 0. Default: `1`.
---@field surface? boolean # Its skin alone. Default: `false`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.HemisphereShape
---@field radius? number|mote.Varying # Its radius. ≥ 0. Default: `1`.
---@field surface? boolean # Its dome alone. Default: `false`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.PointShape

---@class mote.LineShape
---@field from? mote.VectorOfVarying|mote.Varying # One end. Default: `{ -0.5, 0, 0 }`.
---@field to? mote.VectorOfVarying|mote.Varying # The other end. Default: `{ 0.5, 0, 0 }`.

---@class mote.BoxShape
---@field size? number|mote.VectorOfVarying|mote.Varying # Full widths. ≥ 0. Default: `1`.

---@class mote.PlaneShape
---@field size? number|mote.VectorOfVarying|mote.Varying # Full widths: `{ width, depth }` or `{ x, 0, z }`. ≥ 0. Default: `1`.

---@class mote.DiscShape
---@field radius? number|mote.Varying # Its radius. ≥ 0. Default: `1`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.RingShape
---@field inner? number|mote.Varying # The hole's radius. ≥ 0. Default: `0`.
---@field outer? number|mote.Varying # The disc's radius. ≥ 0. Default: `1`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.ConeShape
---@field radius? number|mote.Varying # Of its open end. ≥ 0. Default: `1`.
---@field height? number|mote.Varying # From its tip to its open end. ≥ 0. Default: `1`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.CylinderShape
---@field radius? number|mote.Varying # Its radius. ≥ 0. Default: `1`.
---@field height? number|mote.Varying # From end to end. ≥ 0. Default: `1`.
---@field surface? boolean # Its curved wall alone. Default: `false`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.TorusShape
---@field radius? number|mote.Varying # Of the circle. ≥ 0. Default: `1`.
---@field thickness? number|mote.Varying # The tube's full width. ≥ 0. Default: `0.25`.
---@field arc? number|mote.Varying # How far round it goes from +X, in radians: anticlockwise about +Y, or in 2D about +Z. ≥ 0, ≤ 6.28319. Default: `6.2831853071796`.

---@class mote.MeshShape: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field file? string|mote.Mesh|(fun(): mote.Mesh) # An .obj, unless it has a `mesh`.
---@field mesh? string|mote.Mesh|(fun(): mote.Mesh) # A `mote.mesh`, or a name for `fx:bind_mesh`.
---@field scale? number|mote.Varying # Multiplies its coordinates. ≥ 0. Default: `1`.

---@class mote.ImageShape: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field file? string # A PNG, JPEG, TGA or BMP.
---@field size? number|mote.VectorOfVarying|mote.Varying # `{ width, height }`, or a width that keeps its proportions. A negative side mirrors it. Default: `1`.

---@class mote.GravityForce: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field acceleration? mote.VectorOfVarying|mote.Varying # In m/s². It needs no name. Default: `{ 0, -9.8, 0 }`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.ConstantForce: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field force? mote.VectorOfVarying|mote.Varying # It needs no name.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.DragForce: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field amount? number|mote.Varying # Per second. ≥ 0. Default: `1`.

---@class mote.WindForce: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field velocity? mote.VectorOfVarying|mote.Varying # Of the air. It needs no name.
---@field amount? number|mote.Varying # Per second. ≥ 0. Default: `1`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.AttractForce
---@field position? mote.VectorOfVarying|mote.Varying # Its centre. Default: `{ 0, 0, 0 }`.
---@field strength? number|mote.Varying # In m/s², at `radius`. A negative one repels. Default: `1`.
---@field radius? number|mote.Varying # Within this it falls evenly, to 0 at the centre. > 0. Default: `1`.
---@field falloff? number|mote.Varying # Outside `radius` it is strength × (radius / distance) ^ falloff. ≥ 0. Default: `2`.
---@field reach? number|mote.Varying # It fades out from half of this distance, and is nothing beyond it. > 0. Default: `math.huge`.
---@field space? "world"|"local" # The frame that it sits in: the world's, or the emitter's. The default is the instance's.
---@field node? string # It follows the node that is bound to this name.

---@class mote.VortexForce
---@field position? mote.VectorOfVarying|mote.Varying # A point on the axis. Default: `{ 0, 0, 0 }`.
---@field axis? mote.VectorOfVarying|mote.Varying # In 2D it is always along Z. Default: `{ 0, 1, 0 }`.
---@field strength? number|mote.Varying # Around the axis, in m/s², at `radius`. Default: `1`.
---@field pull? number|mote.Varying # Towards the axis, in m/s², at `radius`. Default: `0`.
---@field lift? number|mote.Varying # Along the axis, in m/s², as far out as `radius`. Default: `0`.
---@field radius? number|mote.Varying # Within this, `strength` and `pull` fall evenly to 0. > 0. Default: `1`.
---@field falloff? number|mote.Varying # Outside `radius`, all three fall as (radius / distance) ^ falloff. ≥ 0. Default: `1`.
---@field reach? number|mote.Varying # It fades out from half of this distance, and is nothing beyond it. > 0. Default: `math.huge`.
---@field space? "world"|"local" # The frame that it sits in: the world's, or the emitter's. The default is the instance's.
---@field node? string # It follows the node that is bound to this name.

---@class mote.TurbulenceForce: { [integer]: mote.Value|mote.Field|mote.Mesh }
---@field strength? number|mote.Varying # Its mean, in m/s². Default: `1`.
---@field scale? number|mote.Varying # The width of an eddy. > 0. Default: `1`.
---@field speed? number|mote.Varying # About how often an eddy reverses, each second. With 0 the pattern holds still. ≥ 0. Default: `0.5`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.FieldForce
---@field field mote.Field|string # A `mote.field` of vectors, or an .fga file.
---@field strength? number|mote.Varying # Multiplies its vectors, to give m/s². Default: `1`.
---@field size? number|mote.VectorOfVarying|mote.Varying # The box's full widths. Along an axis with none, it has no end. ≥ 0. Default: `1`.
---@field position? mote.VectorOfVarying|mote.Varying # The box's centre. Default: `{ 0, 0, 0 }`.
---@field wrap? boolean # Repeats it in all directions. Otherwise it ends with the box. Default: `false`.
---@field space? "world"|"local" # The frame that it sits in: the world's, or the emitter's. The default is the instance's.
---@field node? string # It follows the node that is bound to this name.

---@class mote.PlaneCollider
---@field normal? mote.VectorOfVarying|mote.Varying # Points to the open side. Default: `{ 0, 1, 0 }`.
---@field position? mote.VectorOfVarying|mote.Varying # A point on it. Default: `{ 0, 0, 0 }`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.SphereCollider
---@field position? mote.VectorOfVarying|mote.Varying # Its centre. Default: `{ 0, 0, 0 }`.
---@field radius? number|mote.Varying # Its radius. ≥ 0. Default: `1`.
---@field inside? boolean # Keeps particles in, and not out. Default: `false`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.BoxCollider
---@field position? mote.VectorOfVarying|mote.Varying # Its centre. Default: `{ 0, 0, 0 }`.
---@field size? number|mote.VectorOfVarying|mote.Varying # Full widths. From inside, an axis with none has no walls. ≥ 0. Default: `1`.
---@field rotation? mote.RotationLike # From `mote.rotation`, about `position`. Default: `{ 0, 0, 0, 1 }`.
---@field inside? boolean # Keeps particles in, and not out. Default: `false`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.CapsuleCollider
---@field from? mote.VectorOfVarying|mote.Varying # One end of the line. Default: `{ 0, 0, 0 }`.
---@field to? mote.VectorOfVarying|mote.Varying # The other. Default: `{ 0, 1, 0 }`.
---@field radius? number|mote.Varying # Its radius. ≥ 0. Default: `0.5`.
---@field inside? boolean # Keeps particles in, and not out. Default: `false`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.HeightmapCollider
---@field field mote.Field|string # A 2D `mote.field` of numbers, or an image.
---@field size? number|mote.VectorOfVarying|mote.Varying # Its full widths in X and Z, and in Y the height that a value of 1 stands for. ≥ 0. Default: `1`.
---@field position? mote.VectorOfVarying|mote.Varying # Its centre, at a height of 0. Default: `{ 0, 0, 0 }`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.MeshCollider
---@field file? string|mote.Mesh|(fun(): mote.Mesh) # An OBJ file, unless it has a `mesh`.
---@field mesh? string|mote.Mesh|(fun(): mote.Mesh) # A `mote.mesh`, in place of the OBJ file.
---@field position? mote.VectorOfVarying|mote.Varying # Where the mesh's origin is. Default: `{ 0, 0, 0 }`.
---@field rotation? mote.RotationLike # From `mote.rotation`, about `position`. Default: `{ 0, 0, 0, 1 }`.
---@field scale? number|mote.Varying # Multiplies the mesh's coordinates. > 0. Default: `1`.
---@field inside? boolean # Keeps particles in, and not out. Default: `false`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.
---@field space? "world"|"local" # With `"local"`, it follows the emitter. Default: `"world"`.
---@field node? string # It follows the node that is bound to this name.

---@class mote.DepthCollider
---@field thickness? number|mote.Varying # How far behind a surface is solid, along the line of sight. ≥ 0. Default: `0.5`.
---@field bounce? number|mote.Varying # The share of its speed into it that a particle gets back. ≥ 0. Default: `0`.
---@field friction? number|mote.Varying # Coulomb's: sliding starts where tan(slope) is more. ≥ 0. Default: `0`.
---@field kill? boolean # A particle that touches it dies there. Default: `false`.
---@field stick? boolean # A particle that touches it stays there, and moves with it. Default: `false`.

---@class mote.Burst
---@field time? number|mote.Param|mote.Range # Seconds after the delay, or into each loop. ≥ 0. Default: `0`.
---@field count number|mote.Param|mote.Range # Particles. ≥ 0.
---@field every? number|mote.Param # Seconds between repeats. ≥ 0.001.
---@field times? number|mote.Param # How often in all. With `every`, the default is for ever. ≥ 0.

---@class mote.Wrap
---@field size number|mote.VectorOfVarying|mote.Param # ≥ 0.

---@class mote.Atlas
---@field columns? integer # Cells across. ≥ 1, ≤ 2048. Default: `1`.
---@field rows? integer # Cells down. ≥ 1, ≤ 2048. Default: `1`.

---@class mote.Flipbook
---@field fps? number|mote.Varying # Frames a second, looping. ≥ 0.
---@field cycles? number|mote.Varying # Times through in one life. With no `fps`, the default is 1. ≥ 0.
---@field first? number|mote.Varying # Its first cell. ≥ 0. Default: `0`.
---@field count? number|mote.Varying # Its cells. The default is all from `first` on. ≥ 1.
---@field crossfade? boolean # Fades each frame into the next. Default: `false`.

---@class mote.BlendFactors
---@field source? "zero"|"one"|"source_color"|"one_minus_source_color"|"source_alpha"|"one_minus_source_alpha"|"destination_color"|"one_minus_destination_color" # Multiplies the particle's colour. Default: `"one"`.
---@field destination? "zero"|"one"|"source_color"|"one_minus_source_color"|"source_alpha"|"one_minus_source_alpha"|"destination_color"|"one_minus_destination_color" # Multiplies what is behind it. Default: `"one_minus_source_alpha"`.

---@class mote.Trail
---@field length? number|mote.Varying # The seconds of its path that it covers. ≥ 0. Default: `0.5`.
---@field points? integer # The number of points along it. ≥ 3, ≤ 64. Default: `16`.
---@field width? number|mote.Varying # In `size_unit`. The default is the particle's size. ≥ 0.
---@field width_over_length? mote.Curve|mote.Wave # Multiplies its width, from head to tail.
---@field color? mote.ColorOfVarying|mote.Varying # Multiplies the particle's colour. Default: `"#ffffff"`.
---@field color_over_length? mote.Gradient # Multiplies its colour, from head to tail.
---@field texture? string # Its left edge is at the head.
---@field tile? number|mote.Varying # The distance in which the texture repeats. Without it, it is stretched. > 0.
---@field head? boolean # Whether the particle's own sprite or mesh is drawn too. Default: `true`.

---@class mote.Ribbon
---@field width_over_length? mote.Curve|mote.Wave # Multiplies its width, from head to tail.
---@field color_over_length? mote.Gradient # Multiplies its colour, from head to tail.
---@field tile? number|mote.Varying # The distance in which the texture repeats. Without it, it is stretched. > 0.
---@field axis? mote.VectorOfVarying|mote.Varying # Its width lies along this, in the emitter's frame at each birth.
---@field attached? boolean # Whether it reaches the emitter while a rate applies. Default: `true`.

---@class mote.Flare
---@field radius? number|mote.Varying # Of the source. The flare shows the share of that disc which is in sight. ≥ 0. Default: `0`.
---@field ghosts? mote.Ghost[] # See Ghosts. The default is a set of six.

---@class mote.Mask
---@field texture string # Its brightness multiplies the alpha.
---@field scroll? mote.VectorOfVarying|mote.Varying # As `uv_scroll`. Default: `{ 0, 0 }`.
---@field scale? number|mote.VectorOfVarying|mote.Varying # As `uv_scale`. Default: `1`.
---@field offset? mote.VectorOfVarying|mote.Varying # As `uv_offset`. Default: `{ 0, 0 }`.

---@class mote.Erode
---@field texture? string # Its darkest parts go first. The default is the particle's own picture.
---@field amount? number|mote.Varying|mote.Curve|mote.Wave # From 0, which is whole, to 1, which is gone. The default runs from 0 to 1 over its life. ≥ 0, ≤ 1.
---@field softness? number|mote.Varying # The range of brightness over which it fades out. ≥ 0. Default: `0.05`.
---@field edge_color? mote.ColorOfVarying|mote.Varying # Of a band that glows beside what has gone.
---@field edge_width? number|mote.Varying # The range of brightness that the band covers. ≥ 0. Default: `0.05`.
---@field edge_intensity? number|mote.Varying # Multiplies the band's light. ≥ 0. Default: `1`.
---@field scroll? mote.VectorOfVarying|mote.Varying # As `uv_scroll`. Default: `{ 0, 0 }`.
---@field scale? number|mote.VectorOfVarying|mote.Varying # As `uv_scale`. Default: `1`.
---@field offset? mote.VectorOfVarying|mote.Varying # As `uv_offset`. Default: `{ 0, 0 }`.

---@class mote.Decal
---@field depth? number|mote.Varying # How far it reaches along its Y axis, each way. ≥ 0. Default: `0.5`.

---@class mote.Inherit
---@field velocity? boolean|number|mote.Varying # The share of the parent's that is added to the child's own.
---@field color? boolean # Multiplies the child's `color` by the parent's. Default: `false`.
---@field size? boolean|number|mote.Varying # Replaces the child's `size` with this share of the parent's. ≥ 0.
---@field normal? boolean # In a collision, turns the child's +Y axis to the surface's normal. Default: `false`.

---@class mote.Ghost
---@field position number|mote.Varying # On the line from the picture's centre, at 0, through the source, at 1.
---@field size? number|mote.Varying # Its share of the picture's height. ≥ 0. Default: `0.1`.
---@field color? mote.ColorOfVarying|mote.Varying # Multiplies the particle's colour. Default: `"#ffffff40"`.
---@field shape? "soft"|"disc"|"ring"|"hexagon" # Its outline. Default: `"soft"`.
