---@meta mote
--- What `require "mote"` gives, for the Lua language server. No file in this folder is ever run.

--- Units are metres, seconds and radians. Space is right-handed, with +Y up.
---@class mote
---@field version string
---@field stock string? The folder of the stock effects.
---@field shape mote.Shapes Where particles are born.
---@field force mote.Forces
---@field collider mote.Colliders
---@field mesh mote.Meshes
---@field math mote.Math It gives the same answers on the GPU.
---@field camera mote.Cameras
local mote = {}

--- What an effect's file returns.
---@param fields mote.EffectFields
---@return mote.Effect
function mote.effect(fields) end

--- A new effect: a copy of another, as a function has changed it. It reloads with its source.
---@param source string|mote.Effect a path from this file, a mounted name, or an effect
---@param change fun(def: mote.EffectDraft)
---@return mote.Effect
function mote.variant(source, change) end

--- What a scene's file returns: the hooks of a whole program.
---@param hooks mote.SceneHooks
---@return mote.SceneDefinition
function mote.scene(hooks) end

--- What a mod's `mod.lua` returns.
---@param fields mote.ModFields
---@return mote.ModDefinition
function mote.mod(fields) end

--- Drawn once for each particle: a vector's axes apart, a colour along the line between the two.
---@param from mote.Value
---@param to mote.Value
---@return mote.Range
function mote.range(from, to) end

--- One of these, drawn once for each particle.
---@param options mote.Value[]
---@return mote.Choice
function mote.choice(options) end

--- The instance's live value, which the effect's `params` declares.
---@param name string
---@param options? mote.ParamOptions
---@return mote.Param
function mote.param(name, options) end

--- Over a life: evenly spaced, as in `{ 1, 4, 0 }`, or at times from 0 to 1, as in `{ { 0, 1 }, { 0.2, 4 } }`.
---@param keys mote.CurveKeys
---@return mote.Curve
function mote.curve(keys) end

--- A curve of colours, mixed in sRGB: `{ "#ffffff", "#ff000000" }`, or `{ { 0, "#ffffff" }, { 0.2, "#ff0000" } }`.
---@param stops mote.GradientStops
---@return mote.Gradient
function mote.gradient(stops) end

--- `offset + amplitude × sin(2π × frequency × t + phase)`, with t from 0 to 1 over a life. It goes wherever a curve does.
---@param fields mote.WaveFields
---@return mote.Wave
function mote.wave(fields) end

--- A grid of numbers or vectors: from an .fga, from an image, or filled by a function.
---@param source string|mote.FieldOptions
---@return mote.Field
function mote.field(source) end

--- One number alone fills every component.
---@param x? number|mote.VectorLike
---@param y? number
---@return mote.Vector
function mote.vec2(x, y) end

--- One number alone fills every component.
---@param x? number|mote.VectorLike
---@param y? number
---@param z? number
---@return mote.Vector
function mote.vec3(x, y, z) end

--- One number alone fills every component.
---@param x? number|mote.VectorLike|mote.Color
---@param y? number
---@param z? number
---@param w? number
---@return mote.Vector
function mote.vec4(x, y, z, w) end

--- In sRGB, with each channel from 0 to 1.
---@param r number|mote.ColorLike
---@param g? number
---@param b? number
---@param a? number
---@return mote.Color
function mote.color(r, g, b, a) end

--- An sRGB colour from hue, saturation, value and alpha, each from 0 to 1. The hue wraps, and is red at 0.
---@param h number
---@param s number
---@param v number
---@param a? number
---@return mote.Color
function mote.hsv(h, s, v, a) end

--- Anticlockwise, as seen from the axis's tip.
---@param axis mote.VectorLike
---@param angle number in radians
---@return mote.Rotation
function mote.rotation(axis, angle) end

--- A `p` for running a per-particle function in a test. A name that is not one of its own is an attribute.
---@param fields? table<string, boolean|mote.ParamValue|mote.Rotation>
---@return mote.TestParticle
function mote.particle(fields) end

--- An `env` for running a per-particle function in a test.
---@param fields? mote.EnvOptions
---@return mote.Env
function mote.env(fields) end

--- A `px` for running a `pixel` function in a test.
---@param fields? mote.PixelOptions
---@return mote.Pixel
function mote.pixel(fields) end

--- It uses the current OpenGL context, or makes an offscreen one.
---@param options? mote.WorldOptions
---@return mote.World
function mote.world(options) end

--- An offscreen colour and depth buffer to draw into.
---@param options mote.TargetOptions
---@return mote.Target
function mote.target(options) end

--- A host's own framebuffer, as the target of `draw`.
---@param fields? mote.Framebuffer
---@return mote.Framebuffer
function mote.framebuffer(fields) end

--- Reads a PNG, JPEG, TGA or BMP, or makes a clear image.
---@param source string|mote.ImageSize
---@return mote.Image
function mote.image(source) end

--- In a task, sleeps on its owner's time.
---@param seconds? number with none, until the next update
function mote.wait(seconds) end

--- Real time.
---@return number seconds
function mote.clock() end

--- The time that this thread has run.
---@return number seconds
function mote.thread_clock() end

return mote
