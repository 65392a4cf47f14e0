---@meta _
--- Vectors, colours, the values that vary, and what per-particle Lua works with.

--- A `mote.vec2`, `vec3` or `vec4`. Its operators work on each component.
---@class mote.Vector
---@field x number
---@field y number
---@field z number
---@field w number
---@field [integer] number
---@operator add(mote.VectorLike|number): mote.Vector
---@operator sub(mote.VectorLike|number): mote.Vector
---@operator mul(mote.VectorLike|number): mote.Vector
---@operator div(mote.VectorLike|number): mote.Vector
---@operator idiv(mote.VectorLike|number): mote.Vector
---@operator mod(mote.VectorLike|number): mote.Vector
---@operator unm: mote.Vector
---@operator len: integer

--- In sRGB, with each channel from 0 to 1.
---@class mote.Color
---@field r number
---@field g number
---@field b number
---@field a number
---@field [integer] number
---@operator add(mote.ColorLike|number): mote.Color
---@operator sub(mote.ColorLike|number): mote.Color
---@operator mul(mote.ColorLike|number): mote.Color
---@operator div(mote.ColorLike|number): mote.Color
---@operator idiv(mote.ColorLike|number): mote.Color
---@operator mod(mote.ColorLike|number): mote.Color
---@operator unm: mote.Color

--- A quaternion. `a * b` turns by b and then by a, and `a * v` turns a vector.
---@class mote.Rotation
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(mote.Rotation): mote.Rotation
---@operator mul(mote.Vector): mote.Vector
---@operator mul(number[]): mote.Vector

--- `{ x, y, z }`, where z may be left out, or a `mote.vec3`.
---@alias mote.VectorLike mote.Vector|number[]|{ x: number, y: number, z: number? }

--- `"#rrggbb"`, `"#rrggbbaa"`, `{ r, g, b, a }` from 0 to 1, or a `mote.color`.
---@alias mote.ColorLike mote.Color|mote.Vector|string|number[]|{ r: number, g: number, b: number, a: number? }

---@alias mote.RotationLike mote.Rotation|number[]
---@alias mote.ParamValue number|mote.VectorLike|mote.ColorLike
---@alias mote.Varying mote.Param|mote.Range|mote.Choice
---@alias mote.VectorOfVarying mote.VectorLike|(number|mote.Varying)[]
---@alias mote.ColorOfVarying mote.ColorLike|(number|mote.Varying)[]
---@alias mote.Value number|mote.VectorOfVarying|mote.ColorOfVarying|mote.Varying

---@class mote.Range
---@field from mote.Value
---@field to mote.Value
---@operator add(number): mote.Range
---@operator sub(number): mote.Range
---@operator mul(number): mote.Range
---@operator div(number): mote.Range
---@operator unm: mote.Range

---@class mote.Choice
---@field options mote.Value[]
---@operator add(number): mote.Choice
---@operator sub(number): mote.Choice
---@operator mul(number): mote.Choice
---@operator div(number): mote.Choice
---@operator unm: mote.Choice

---@class mote.Param
---@field name string
---@operator add(number): mote.Param
---@operator sub(number): mote.Param
---@operator mul(number): mote.Param
---@operator div(number): mote.Param
---@operator unm: mote.Param

---@class mote.ParamOptions
---@field from? mote.ParamValue What 0 is mapped to. It goes with `to`.
---@field to? mote.ParamValue What 1 is mapped to.
---@field at? "birth" Each particle keeps the value that it was born with.

--- `"in"` starts slowly, `"out"` ends slowly, and `"in_out"` does both.
---@alias mote.Ease "in"|"out"|"in_out"|"linear"

--- `{ time, value }`.
---@class mote.TimedKey
---@field [integer] mote.Value
---@field ease? mote.Ease Of the way from this key to the next.

---@class mote.CurveKeys
---@field [integer] number|mote.Varying|mote.VectorOfVarying|mote.TimedKey
---@field ease? mote.Ease Of the way between every two keys.
---@field smooth? boolean Eases into and out of each key.

---@class mote.GradientStops
---@field [integer] mote.ColorOfVarying|mote.Varying|mote.TimedKey
---@field ease? mote.Ease Of the way between every two stops.
---@field smooth? boolean Eases into and out of each stop.

---@class mote.Curve
---@field sample fun(self: mote.Curve, t: number): any # The number or the vector at `t`, from 0 to 1.
---@operator add(number): mote.Curve
---@operator sub(number): mote.Curve
---@operator mul(number): mote.Curve
---@operator div(number): mote.Curve
---@operator unm: mote.Curve

---@class mote.Gradient
---@field sample fun(self: mote.Gradient, t: number): mote.Color # The colour at `t`, from 0 to 1.

---@class mote.Wave
---@field sample fun(self: mote.Wave, t: number): number # The number at `t`, where 1 is a whole life.
---@operator add(number): mote.Wave
---@operator sub(number): mote.Wave
---@operator mul(number): mote.Wave
---@operator div(number): mote.Wave
---@operator unm: mote.Wave

---@class mote.Effect

---@class mote.Shape
---@field kind string

---@class mote.Force
---@field kind string

---@class mote.Collider
---@field kind string

---@class mote.FieldOptions
---@field resolution integer[] Two or three counts of cells.
---@field fill? number|mote.VectorLike|fun(x: number, y: number, z: number): any # Its x, y and z run from 0 to 1.

---@alias mote.Mixable number|mote.VectorLike|mote.Color

---@class mote.Math
---@field dot fun(a: mote.VectorLike, b: mote.VectorLike): number
---@field cross fun(a: mote.VectorLike, b: mote.VectorLike): mote.Vector
---@field length fun(v: mote.VectorLike): number
---@field distance fun(a: mote.VectorLike, b: mote.VectorLike): number
---@field normalize fun(v: mote.VectorLike): mote.Vector # Zero stays zero.
---@field mix fun(a: mote.Mixable, b: mote.Mixable, t: mote.Mixable): any # `t` is not clamped.
---@field clamp fun(x: mote.Mixable, low: mote.Mixable, high: mote.Mixable): any
---@field smoothstep fun(from: mote.Mixable, to: mote.Mixable, x: mote.Mixable): any # From 0 at `from` to 1 at `to`.
---@field hash fun(...: number|mote.VectorLike): number # In [0, 1), from the floors of one to four numbers or vectors.
---@field noise fun(x: number|mote.VectorLike, y?: number, z?: number): number # Smooth, from about -1 to 1.
---@field curl fun(point: mote.VectorLike): mote.Vector # A smooth flow with no divergence, of mean length 1.

--- The `p` of `init`, `update`, `look` and `pixel`. Any other name is one of the emitter's `attributes`.
---@class mote.Particle
---@field position mote.Vector In the emitter's `space`.
---@field velocity mote.Vector In the emitter's `space`.
---@field age number In seconds.
---@field lifetime number In seconds.
---@field id integer Its birth number in its emitter, from 0. It cannot be written.
---@field mass number Before `mass_over_life` multiplies it.
---@field size number Before `size_over_life` multiplies it.
---@field color mote.Color Before `color_over_life` multiplies it.
---@field angle number In radians.
---@field rotation any A `mote.rotation`, for `align = "fixed"`. It may be set to Euler angles. An attribute may take the name.
---@field scale any A `mote.vec3`, before `scale_over_life` multiplies it. An attribute may take the name.
---@field frame number Its cell of the atlas, from 0.
---@field collided boolean Whether it touched a collider in the last step.
---@field kill fun(self: mote.Particle) # Ends it, once the function has returned. In `look`, it hides it.
---@field emit fun(self: mote.Particle, emitter: string, count?: number) # Gives children. A fraction is a chance.
---@field send fun(self: mote.Particle, event: string, value?: number) # Sends an event to Lua.
---@field [string] any

---@class mote.Parent: mote.Particle
---@field normal mote.Vector Of the surface in a collision, and otherwise zero.

---@class mote.TestParticle: mote.Particle
---@field killed boolean
---@field emitted table<string, number> The counts that it has asked each emitter for.
---@field sent { name: string, value: number }[]

--- The `px` of `pixel`.
---@class mote.Pixel
---@field uv mote.Vector From 0 to 1, from the top left of the sprite or the cell, or along and across a strip.
---@field color mote.Color What would have been drawn.
---@field position mote.Vector In world space.
---@field normal mote.Vector
---@field view mote.Vector The direction towards the eye.
---@field screen mote.Vector In pixels, from the top left.
---@field depth_gap number Metres to the scene behind, or `math.huge` where there is none.
---@field sample fun(self: mote.Pixel, name: string, uv: mote.VectorLike): mote.Color # One of `textures`, which repeats.

---@class mote.PixelOptions
---@field uv? mote.VectorLike
---@field color? mote.ColorLike
---@field position? mote.VectorLike
---@field normal? mote.VectorLike
---@field view? mote.VectorLike
---@field screen? mote.VectorLike
---@field depth_gap? number
---@field textures? table<string, string|mote.Image> What `sample` reads: a path or an image for each name.

--- The `env` of `init`, `update`, `look` and `pixel`.
---@class mote.Env
---@field time number The instance's, which is below 0 during a prewarm.
---@field params table<string, any> The instance's live values.
---@field origin mote.Vector Where the emitter is, in world space.
---@field nodes table<string, mote.Vector> Where each bound node is. An unbound name gives `origin`.
---@field rotations table<string, mote.Rotation> How each bound node is turned. An unbound name gives the emitter's.
---@field camera mote.Vector Where the camera is, in `look` and `pixel` alone.
---@field uv mote.Vector Where on its mesh or image shape the particle was born, in `init` alone.
---@field parent mote.Parent The particle that a child came from, in `init` alone.
---@field to_world fun(point: mote.VectorLike): mote.Vector # From the emitter's frame.
---@field to_local fun(point: mote.VectorLike): mote.Vector # To the emitter's frame.

---@class mote.EnvOptions
---@field time? number
---@field params? table<string, mote.ParamValue>
---@field origin? mote.VectorLike
---@field rotation? mote.RotationLike Of the emitter's frame.
---@field scale? number|mote.VectorLike Of the emitter's frame.
---@field nodes? table<string, mote.VectorLike>
---@field rotations? table<string, mote.RotationLike>
---@field camera? mote.VectorLike
---@field uv? mote.VectorLike
---@field parent? table<string, boolean|mote.ParamValue> As for `mote.particle`.
