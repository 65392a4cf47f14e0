--- The numbers by which an emitter's table and the shaders understand each other. `./dev generate` writes each as a
--- GLSL constant of the same name.
local constants = {}

--- Every constant's number, by its name.
---@type table<string, integer>
constants.numbers = {}

---@type string[]
constants.names = {}

local function define(names, number_of)
  local index = 0
  for name in names:gmatch("%S+") do
    constants.numbers[name], index = number_of(index), index + 1
    table.insert(constants.names, name)
  end
end

local function numbers(names)
  define(names, function(index)
    return index
  end)
end

local function bits(first, names)
  define(names, function(index)
    return 1 << (first + index)
  end)
end

-- An emitter's `flags`, which `has` tests. header.lua says when each is set.
bits(
  0,
  [[PLANE_XY BORN_LOCAL MIXED_SPACES GOES_OUTWARD TURNS_WITH_NODE KEEPS_HEADING STORES_LOOKS INHERITS_SIZE BIRTHS_FIRST
    INIT_AGES HAS_UPDATE WRAPS POINTS_WHEN_STOPPED HAS_TRAIL HAS_TRAIL_WIDTH HAS_RIBBON HAS_RIBBON_AXIS KEEPS_ARC_LENGTH
    TILES TURNS STRETCHES SIZE_IN_PIXELS HAS_ATLAS HAS_FLIPBOOK HAS_FRAME_COUNT HAS_FPS SORTS_BY_AGE FADES_WITH_DISTANCE]]
)

-- A style says how pixels are shaded. Its lowest four bits are one of these shapes, and its flags follow.
numbers(
  "SPRITE_SOFT SPRITE_DISC SPRITE_SQUARE SPRITE_TRIANGLE SPRITE_TEXTURE GHOST_SOFT GHOST_DISC GHOST_RING GHOST_HEXAGON"
)
bits(
  4,
  [[CROSSFADES BLEND_ADD BLEND_PREMULTIPLIED BLEND_CUTOUT BLEND_FACTORS ALIGN_VELOCITY ALIGN_VERTICAL ALIGN_GROUND
    DEPTH_FADES NEAR_FADES LIT_PER_PIXEL LIT_PER_PARTICLE HAS_NORMAL_MAP IS_STRIP HAS_MATERIAL READS_SURFACE ALIGN_FIXED]]
)

-- A material's flags. material.lua says when each is set.
bits(0, "IS_DECAL HAS_MASK ERODES ERODES_BY_TEXTURE HAS_HIGHLIGHTS DISTORTS HIDES_BACKS IGNORES_DEPTH")

-- The values that may have a column, in the order of their columns. Each component has a bit.
bits(0, "COLUMN_LIFETIME COLUMN_MASS COLUMN_ANGLE COLUMN_SPIN COLUMN_SIZE COLUMN_COLOR")
bits(9, "COLUMN_FRAME COLUMN_COLLIDED COLUMN_HEADING")
bits(14, "COLUMN_ROTATION")
bits(18, "COLUMN_SCALE")

-- An emitter's `orienting`. orientation.lua says when each is set.
bits(0, "HAS_ORIENTATION SPIN_VARIES SPIN_IS_WAVE")

-- The moments at which an action can fire, and how it gets its count. See actions.lua.
bits(0, "ON_BIRTH ON_UPDATE WHILE_ALIVE ON_COLLIDE ON_DEATH")
bits(5, "IS_FOLLOWED") -- with an emitter's moments, if children follow its particles
numbers("ACTION_EMIT ACTION_EVENT ACTION_TRAIL ACTION_REQUESTED ACTION_SENT ACTION_LAST_SENT")

-- Where a column gets its first value, in a reload.
numbers("FROM_OLD_COLUMN FROM_PAGE FROM_VALUE FROM_NEWBORN_VALUE FROM_FRAME")

-- An instruction has what it blends by in its lowest three bits, and then its flags. See instructions.lua.
numbers("BY_NOTHING BY_RANDOM BY_RANDOM3 BY_PARAM BY_VECTOR_PARAM BY_SEGMENT BY_WAVE")
bits(3, "PUSHES FROM_TOP FROM_STACK TO_TOP AT_BIRTH EASES READS_ARGUMENTS CHOOSES")

--- Joins the constants whose names have a true value.
---@param wanted table<string, any>
---@return integer
function constants.join(wanted)
  local joined = 0
  for name, is_wanted in pairs(wanted) do
    if is_wanted then joined = joined | constants.numbers[name] end
  end
  return joined
end

-- A software driver runs every branch of a kernel, taken or not. So it has plain kernels too, for emitters that have no
-- flags or styles but these, and no columns. The first two bits of a style are the four built-in shapes.
define("PLAIN_FLAGS", function()
  local flags = { PLANE_XY = true, GOES_OUTWARD = true, TURNS = true, SIZE_IN_PIXELS = true, SORTS_BY_AGE = true }
  return constants.join(flags)
end)
define("PLAIN_STYLES", function()
  return 3 | constants.join { BLEND_ADD = true, BLEND_PREMULTIPLIED = true }
end)

-- The style of a mesh that sets no field of its material, but for its alignment. It has a program of its own.
define("DEFAULT_MESH_STYLE", function()
  return constants.numbers.SPRITE_SQUARE | constants.join { BLEND_CUTOUT = true, LIT_PER_PIXEL = true }
end)

return constants
