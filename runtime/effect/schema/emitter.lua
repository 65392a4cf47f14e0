--- Every field of an emitter: its type, default, limits and help. Checking and the reference both come from here.
local actions = require("runtime.effect.schema.actions")
local attributes = require("runtime.effect.schema.attributes")
local blend_fields = require("runtime.effect.schema.blend")
local curves = require("runtime.effect.schema.curves")
local light_fields = require("runtime.effect.schema.light")
local look_fields = require("runtime.effect.schema.look")
local material_fields = require("runtime.effect.schema.material")
local renderer_fields = require("runtime.effect.schema.renderers")
local schedule = require("runtime.effect.schema.schedule")
local shapes = require("runtime.effect.shapes")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local schema = {}

--- The C runtime knows these too: a shorter period would make a long step slow, and GL promises no more layers.
local SHORTEST_PERIOD, MAX_CELLS = 1e-3, 2048
schema.MAX_CELLS = MAX_CELLS

--- In the order of the C runtime's MoteBlend.
schema.BLENDS = { "alpha", "add", "premultiplied", "cutout", "multiply", "screen", "distort" }

local function shared(description)
  return values.per_instance(types.number(description))
end
local function number(description)
  return values.per_particle(types.number(description))
end
local function vector(description)
  return values.per_particle(types.vector(description))
end

--- A vector, or the word "outward".
local function direction(description)
  local as_vector = vector(description)
  local as_word = types.option { options = { "outward" } }
  local function check(_, value, reader)
    return (type(value) == "string" and as_word or as_vector):check(value, reader)
  end
  return setmetatable({ check = check, words = as_word.options }, { __index = as_vector })
end

schema.BURST = types.record {
  { "time", schedule.number { default = 0, min = 0, help = "Seconds after the delay, or into each loop." } },
  { "count", schedule.number { required = true, min = 0, counts = true, help = "Particles." } },
  { "every", shared { min = SHORTEST_PERIOD, help = "Seconds between repeats." } },
  { "times", shared { min = 0, endless = true, help = "How often in all. With `every`, the default is for ever." } },
}

schema.ATLAS = types.record {
  { "columns", types.integer { default = 1, min = 1, max = MAX_CELLS, help = "Cells across." } },
  { "rows", types.integer { default = 1, min = 1, max = MAX_CELLS, help = "Cells down." } },
}

schema.FLIPBOOK = types.record {
  { "fps", number { min = 0, help = "Frames a second, looping." } },
  { "cycles", number { min = 0, help = "Times through in one life. With no `fps`, the default is 1." } },
  { "first", number { default = 0, min = 0, help = "Its first cell." } },
  { "count", number { min = 1, help = "Its cells. The default is all from `first` on." } },
  { "crossfade", types.boolean { default = false, help = "Fades each frame into the next." } },
}

---@type { title: string, help: string, fields: [string, mote.Type][] }[]
schema.GROUPS = {
  {
    title = "When",
    help = "These are live, and one value for all of an instance's particles.",
    fields = {
      {
        "name",
        types.string {
          help = "For `fx:emitter`. A reload matches emitters by name, and those with none by their order.",
        },
      },
      {
        "active",
        types.boolean { default = true, help = "Whether its rates and bursts apply. `emit` works either way." },
      },
      { "rate", schedule.number { default = 0, min = 0, help = "Births a second. The k-th is at exactly k / rate." } },
      { "rate_over_time", schedule.RATE_OVER_TIME },
      { "rate_per_meter", shared { default = 0, min = 0, help = "Births for each metre that the emitter moves." } },
      {
        "bursts",
        types.list {
          item = types.nested { record = schema.BURST },
          most = 256,
          default = {},
          help = "See [Bursts](#bursts).",
        },
      },
      {
        "delay",
        schedule.number { default = 0, min = 0, help = "Seconds before it starts. A loop does not repeat it." },
      },
      { "duration", shared { default = math.huge, min = 0, endless = true, help = "Seconds that it emits for." } },
      { "loop", types.boolean { default = false, help = "Starts again each time that `duration` ends." } },
      {
        "prewarm",
        shared { default = 0, min = 0, max = 3600, help = "Seconds that it has already run when it is spawned." },
      },
      {
        "capacity",
        shared {
          default = math.huge,
          min = 0,
          endless = true,
          counts = true,
          help = "The most alive in one instance. Births past it are dropped and counted.",
        },
      },
      {
        "essential",
        types.boolean { default = false, help = "The world's `set_quality` [leaves it alone](budgets.md#quality)." },
      },
    },
  },
  {
    title = "Where",
    help = "These are read once, at birth, in the emitter's frame.",
    fields = {
      { "shape", shapes.field { default = shapes.constructors.point, help = "See [Shapes](#shapes)." } },
      { "offset", vector { default = { 0, 0, 0 }, help = "Moves the shape." } },
      {
        "space",
        types.option {
          options = { "world", "local" },
          default = "world",
          help = "Whether the born stay behind, or move with the emitter.",
        },
      },
      {
        "plane",
        types.option {
          options = { "xy" },
          help = "2D: shapes and spread stay in this plane, and sprites turn with the node.",
        },
      },
    },
  },
  {
    title = "Birth",
    help = "These are read once, at birth, in the emitter's frame: they turn, mirror and scale with its node.",
    fields = {
      { "lifetime", number { default = 1, min = 0, endless = true, help = "Seconds." } },
      { "speed", number { default = 0, help = "Along `direction`." } },
      { "direction", direction { default = { 0, 1, 0 }, help = 'Or `"outward"`, from the centre of the shape.' } },
      {
        "spread",
        number { default = 0, min = 0, help = "Half the angle of a cone around `direction`. π is all ways." },
      },
      { "velocity", vector { default = { 0, 0, 0 }, help = "Added to that." } },
      {
        "inherit_velocity",
        number { default = 0, help = "The share of the emitter's own velocity that is added, in world space." },
      },
      { "mass", number { default = 1, above = 0, help = "Divides forces, but not gravity or drag." } },
      { "angle", number { default = 0, help = "The sprite's turn, from +X towards +Y." } },
      { "spin", number { default = 0, help = "Radians a second." } },
    },
  },
  {
    title = "Motion",
    help = "These are live: a change applies to the living at once.",
    fields = require("runtime.effect.schema.motion"),
  },
  {
    title = "Look",
    help = "These are live. A particle keeps its place in a range, and the range's ends may change.",
    fields = {
      {
        "size",
        number {
          default = 0.1,
          min = 0,
          help = "Full width. The node's largest scale multiplies it; in 2D, that of x and y.",
        },
      },
      { "aspect", number { default = 1, min = 0, help = "Height over width." } },
      {
        "pivot",
        vector {
          default = { 0, 0 },
          help = "The point that it stands and turns on, in widths and heights from its centre: `{ 0, -0.5 }` is its foot.",
        },
      },
      {
        "size_unit",
        types.option { options = { "world", "pixels" }, default = "world", help = "What `size` counts." },
      },
      {
        "min_pixels",
        number { default = 0, min = 0, help = "The least width on screen. Without it, a sprite under a pixel fades." },
      },
      { "size_over_life", curves.curve_field { help = "Multiplies `size`." } },
      { "color", values.per_particle(types.color { default = "#ffffff", help = "Multiplies the sprite or texture." }) },
      { "color_over_life", curves.gradient_field { help = "Multiplies `color`, in sRGB." } },
      { "intensity", number { default = 1, min = 0, help = "Multiplies the light, linearly." } },
      { "intensity_over_life", curves.curve_field { help = "Multiplies `intensity`." } },
      {
        "sprite",
        types.option { options = { "soft", "disc", "square", "triangle" }, default = "soft", help = "A built-in shape." },
      },
      {
        "texture",
        types.texture {
          help = "A PNG, JPEG, TGA or BMP, which replaces `sprite`, or [the game's own](host-gl.md#the-games-textures).",
        },
      },
      {
        "atlas",
        types.nested { record = schema.ATLAS, help = "Cuts the texture into cells. See [Atlases](#atlases)." },
      },
      {
        "frame",
        number {
          default = 0,
          min = 0,
          help = "The cell, from 0 at the top left, rounded down: `mote.range(0, 4)` picks among four. With a flipbook, where it starts.",
        },
      },
      {
        "flipbook",
        types.nested { record = schema.FLIPBOOK, help = "Plays through cells. See [Flipbooks](#flipbooks)." },
      },
      {
        "filter",
        types.option { options = { "linear", "nearest" }, default = "linear", help = "How the texture is sampled." },
      },
      {
        "blend",
        types.option {
          options = schema.BLENDS,
          default = "alpha",
          help = 'With `"premultiplied"`, colour and texture are taken to be so. `"cutout"` is opaque where alpha is 0.5 or more, and writes depth. See [blending](looks.md#blending).',
        },
      },
      {
        "blend_factors",
        types.nested { record = blend_fields.FACTORS, help = "Any other blend. See [Blend factors](#blend-factors)." },
      },
      { "layer", types.number { default = 0, help = "Higher layers are drawn later." } },
    },
  },
  {
    title = "Depth",
    help = "These are live. See [looks](looks.md).",
    fields = look_fields.FIELDS,
  },
  {
    title = "Orientation",
    help = "These are live. See [rotation and scale](looks.md#rotation-and-scale).",
    fields = require("runtime.effect.schema.orientation").FIELDS,
  },
  {
    title = "Form",
    help = "These are live. See [trails, ribbons and meshes](trails.md).",
    fields = renderer_fields.FIELDS,
  },
  {
    title = "Light",
    help = "These are live. See [light](light.md#particles).",
    fields = light_fields.FIELDS,
  },
  {
    title = "Material",
    help = "These are live. See [materials](materials.md).",
    fields = material_fields.FIELDS,
  },
  {
    title = "Code",
    help = "Plain Lua that runs on the GPU. See [per-particle Lua](particle-lua.md).",
    fields = {
      {
        "attributes",
        attributes.field {
          default = {},
          help = "More fields of `p`, as `name = default`: up to 64 numbers, booleans, vectors and colours.",
        },
      },
      { "init", types.hook { help = "`(p, env)`, once the birth fields are drawn." } },
      { "update", types.hook { help = "`(p, dt, env)`, before each step's motion." } },
      { "look", types.hook { help = "`(p, env)`, at each draw. What it writes does not last." } },
      { "pixel", types.hook { help = "`(p, px, env)`, for each pixel. See [materials](materials.md#per-pixel-lua)." } },
      {
        "stateless",
        types.boolean {
          default = false,
          help = "Stores nothing for each particle, and works each out from its birth at every draw.",
        },
      },
    },
  },
  {
    title = "Children",
    help = "These are live. Each takes one table, or a list of them. See [children and events](children.md).",
    fields = actions.FIELDS,
  },
}

local entries = {}
for _, group in ipairs(schema.GROUPS) do
  table.move(group.fields, 1, #group.fields, #entries + 1, entries)
end
schema.EMITTER = types.record(entries)

return schema
