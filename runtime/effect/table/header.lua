--- The words at the start of an emitter's table. They are the struct Emitter in GLSL.
local blend_fields = require("runtime.effect.schema.blend")
local code = require("runtime.effect.code")
local constants = require("runtime.effect.table.constants")
local emitter_links = require("runtime.effect.emitter_links")
local forces = require("runtime.effect.forces")
local layout = require("runtime.effect.layout")
local light_fields = require("runtime.effect.schema.light")
local material = require("runtime.effect.table.material")
local modules = require("runtime.effect.table.modules")
local orientation = require("runtime.effect.orientation")
local orientation_table = require("runtime.effect.table.orientation")
local values = require("runtime.effect.schema.values")
local writer = require("runtime.effect.glsl.writer")

local header = {}

local C = constants.numbers

--- These say what the emitter is like, and stay the same while its numbers are tuned. A specialised kernel has them as
--- constants.
header.STRUCTURE = {
  "flags",
  "style", -- of its sprites, meshes or ribbons
  "trail_style",
  "orienting", -- flags for rotation, scale and spin
  "moments", -- at which its actions can fire
  "stride", -- the columns that each page of its pool has room for
  "stored", -- a COLUMN_ bit for each value that has a column
  "updated", -- the same, for those that `update` writes
  "ranged", -- the same, for the birth values that are picked from their page's ranges
  "own_frame", -- these three are places in the row
  "own_frame_before",
  "instance_frame",
  "channels", -- one for events, and one for each child emitter
  "first_note", -- these four are columns
  "first_tally",
  "first_strip",
  "first_attribute",
  "trail_points",
  "scales_speed", -- whether it has `speed_over_life`
}

--- These are addresses in the table, the lengths of lists there, and the asset index of a mesh.
header.CONTENTS = {
  "launch",
  "shape",
  "body",
  "speed_cuts",
  "forces",
  "force_count",
  "colliders",
  "collider_count",
  "appearance",
  "orientation",
  "spin_keys",
  "strip",
  "flare",
  "material",
  "light",
  "most_lights",
  "mesh",
  "actions",
  "action_count",
  "born_params",
  "born_param_count",
  "migration",
  "migration_count",
  "outlines", -- of the cells of its texture, which the C runtime adds at the end
}

header.WORDS =
  table.move(header.CONTENTS, 1, #header.CONTENTS, #header.STRUCTURE + 1, { table.unpack(header.STRUCTURE) })

local function stores_looks(emitter)
  for _, name in ipairs(layout.STORED_LOOKS) do
    if code.changes(emitter, name) or emitter.init and emitter.init.reads[name] then return true end
  end
  return false
end

---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
local function flags_of(emitter, stored, max_distance)
  local strip, flipbook = emitter.trail or emitter.ribbon, emitter.flipbook
  local is_steady = values.largest(emitter.rate) > 0 or values.largest(emitter.rate_per_meter) > 0
  return constants.join {
    PLANE_XY = emitter.plane,
    BORN_LOCAL = emitter.space == "local",
    MIXED_SPACES = stored.space == "mixed",
    GOES_OUTWARD = emitter.direction == "outward",
    TURNS_WITH_NODE = stored.turns_with_node,
    KEEPS_HEADING = stored.keeps_heading,
    STORES_LOOKS = stores_looks(emitter),
    INHERITS_SIZE = emitter.links.inherits.size,
    BIRTHS_FIRST = emitter_links.births_first(emitter),
    INIT_AGES = emitter.init and emitter.init.writes.age,
    HAS_UPDATE = emitter.update,
    WRAPS = emitter.wrap,
    POINTS_WHEN_STOPPED = layout.points_when_stopped(emitter),
    HAS_TRAIL = emitter.trail,
    HAS_TRAIL_WIDTH = strip and strip.width,
    HAS_RIBBON = emitter.ribbon,
    HAS_RIBBON_AXIS = strip and strip.axis,
    KEEPS_ARC_LENGTH = emitter.ribbon and is_steady and not emitter.links.has_parents,
    TILES = strip and strip.tile,
    TURNS = stored.turns,
    STRETCHES = emitter.given.stretch,
    SIZE_IN_PIXELS = emitter.size_unit == "pixels",
    HAS_ATLAS = emitter.atlas,
    HAS_FLIPBOOK = flipbook,
    HAS_FRAME_COUNT = flipbook and flipbook.count,
    HAS_FPS = flipbook and flipbook.fps,
    SORTS_BY_AGE = emitter.sort == "age",
    FADES_WITH_DISTANCE = max_distance,
  }
end

---@param emitter mote.EmitterDefinition
local function style_of(emitter, is_trail)
  local texture = (is_trail and emitter.trail or emitter).texture
  local shape = texture and "texture" or emitter.mesh and not is_trail and "square" or emitter.sprite
  local is_strip = is_trail or emitter.ribbon
  local per_particle = light_fields.is_lit_per_particle(emitter) and not is_strip and not emitter.mesh
  return C["SPRITE_" .. shape:upper()]
    | constants.join {
      CROSSFADES = emitter.flipbook and emitter.flipbook.crossfade,
      BLEND_ADD = emitter.blend == "add",
      BLEND_PREMULTIPLIED = emitter.blend == "premultiplied",
      BLEND_CUTOUT = emitter.blend == "cutout",
      BLEND_FACTORS = blend_fields.factors(emitter),
      ALIGN_VELOCITY = emitter.align == "velocity",
      ALIGN_VERTICAL = emitter.align == "vertical",
      ALIGN_GROUND = emitter.align == "ground",
      ALIGN_FIXED = emitter.align == "fixed" and not is_trail,
      DEPTH_FADES = emitter.given.depth_fade,
      NEAR_FADES = emitter.given.near_fade,
      LIT_PER_PIXEL = emitter.lit and not per_particle,
      LIT_PER_PARTICLE = per_particle,
      HAS_NORMAL_MAP = emitter.normal_map and (not is_trail or emitter.blend == "distort"),
      HAS_MATERIAL = emitter.has_material,
      READS_SURFACE = material.reads_surface(emitter),
      IS_STRIP = is_strip,
    }
end

local AFTER_FLAGGED = { "note", "tally", "strip", "attribute" }

---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
local function add_columns(words, emitter, stored)
  words.stored, words.updated, words.ranged, words.stride = 0, 0, 0, stored.stride
  local firsts = {}
  for number, column in ipairs(stored.columns) do
    firsts[column.kind] = firsts[column.kind] or number - 1
    if column.kind == "kept" or column.kind == "trait" or column.kind == "state" then
      local bit = C["COLUMN_" .. column.name:upper()] << column.component - 1
      local written = emitter.update and emitter.update.writes[column.name]
      words.stored = words.stored | bit
      if written and written[column.component] then words.updated = words.updated | bit end
    end
  end
  local following = #stored.columns
  for index = #AFTER_FLAGGED, 1, -1 do
    following = firsts[AFTER_FLAGGED[index]] or following
    words["first_" .. AFTER_FLAGGED[index]] = following
  end
  for name, keeping in pairs(stored.birth_values) do
    if keeping == "range" then words.ranged = words.ranged | C["COLUMN_" .. name:upper()] end
  end
end

--- The words of `header.STRUCTURE`, but for `moments`. A frame takes room in the row only if it is read.
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@param row mote.RowContents
---@param max_distance? mote.Value
---@return table<string, integer?>
function header.structure(emitter, stored, row, max_distance)
  local is_local, has_triggers = stored.space ~= "world", emitter_links.has_triggers(emitter)
  local reads_own = is_local
    or emitter.wrap
    or emitter.ribbon
    or emitter.links.has_parents
    or orientation.stores_rotation(emitter)
  local words = {
    flags = flags_of(emitter, stored, max_distance),
    style = style_of(emitter, false),
    trail_style = emitter.trail and style_of(emitter, true),
    orienting = orientation_table.flags(emitter),
    own_frame = reads_own and writer.frame_index(row, false),
    own_frame_before = is_local and not emitter.stateless and writer.frame_index(row, false, true),
    instance_frame = max_distance and writer.frame_index(row, true),
    channels = has_triggers and 1 + #emitter.links.children,
    trail_points = emitter.trail and emitter.trail.points,
    scales_speed = emitter.speed_over_life and 1,
  }
  add_columns(words, emitter, stored)
  return words
end

local function varies_by_particle(node)
  for _, inner in pairs(node) do
    if type(inner) == "table" and varies_by_particle(inner) then return true end
  end
  return node.kind == "range" or node.kind == "choice" or node.at_birth
end

--- Whether the plain kernels can step it, and whether they can draw it. See constants.lua.
---@param emitter mote.EmitterDefinition
---@param words table<string, integer?>
---@return boolean steps
---@return boolean draws
function header.is_plain(emitter, words)
  local is_plain = words.flags & ~C.PLAIN_FLAGS == 0 and words.stored == 0
  local steps = is_plain and not emitter.mass_over_life and not emitter.speed_over_life
  for _, force in ipairs(emitter.forces) do
    steps = steps and modules.is_plain(forces.modules[force.kind]) and not varies_by_particle(force.fields)
  end
  return steps,
    is_plain and words.orienting == 0 and words.style & ~C.PLAIN_STYLES == 0 and emitter.renderer == "sprite"
end

---@param emitter mote.EmitterDefinition
---@param style integer
---@return boolean
function header.is_default_mesh(emitter, style)
  local alignments = C.ALIGN_VELOCITY | C.ALIGN_VERTICAL | C.ALIGN_GROUND | C.ALIGN_FIXED
  return emitter.mesh ~= nil and style & ~alignments == C.DEFAULT_MESH_STYLE
end

return header
