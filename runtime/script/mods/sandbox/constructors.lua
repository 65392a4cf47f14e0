--- The part of `mote` that a mod calls in the host: the constructors of effects and of their parts.
local Bridge = require("runtime.script.mods.sandbox.bridge")
local folder = require("runtime.script.mods.sandbox.folder")
local meshes_for_mods = require("runtime.script.meshes.for_mods")
local mod_variant = require("runtime.script.mods.variant")
local types = require("runtime.effect.schema.types")

local constructors = {}

--- Rough sizes: the bytes that a table takes in Lua for each of its bytes in a payload, and the bytes of a checked
--- emitter.
local BYTES_PER_PAYLOAD_BYTE, BYTES_PER_EMITTER = 8, 16 << 10

local BYTES_PER_CELL, CELLS_PER_CREDIT = 12, 64

local PATH = types.path {}

--- The mod that made each definition.
---@type table<table, mote.Mod>
constructors.authors = setmetatable({}, { __mode = "k" })

--- The host's memory that the arguments of a mod's latest call would take.
---@param mod mote.Mod
---@return number
function constructors.weight_of_arguments(mod)
  return BYTES_PER_PAYLOAD_BYTE * select(2, mod.bridge:usage())
end

local function offer(constructor)
  Bridge.handlers[constructor] = function(mod, ...)
    local bytes = constructors.weight_of_arguments(mod)
    local made = folder.confine(mod, nil, constructor, ...)
    mod.ownership:weigh(made, bytes + BYTES_PER_EMITTER * #(rawget(made, "emitters") or ""))
    constructors.authors[made] = made.emitters and mod
    return made
  end
  return constructor
end

local function cells_in(resolution)
  local cells = 1.0
  for _, side in pairs(type(resolution) == "table" and resolution or {}) do
    cells = cells * (type(side) == "number" and math.abs(side) or 1)
  end
  return cells
end

--- A field has only so many cells, so the time for those that have been filled is not that of an endless loop.
---@param bridge mote.Bridge
---@param fill function
---@return function
local function filling(bridge, fill)
  local account, cells = assert(bridge:charge_to(bridge.account)), 0
  local extra_at_start = account.extra - account.seconds
  return function(...)
    cells = cells + 1
    if cells % CELLS_PER_CREDIT == 0 and bridge.account == account then
      bridge:charge_to(nil)
      account.extra = extra_at_start + account.seconds
      bridge:charge_to(account)
    end
    return bridge:call(fill, ...)
  end
end

local function offer_field(constructor)
  Bridge.handlers[constructor] = function(mod, source)
    if type(source) == "string" then
      source = folder.resolve_file(mod, types.argument("mote.field", "the path", PATH, source))
    elseif type(source) == "table" then
      mod.ownership:afford(BYTES_PER_CELL * cells_in(source.resolution))
      source.fill = mod.bridge:owns(source.fill) and filling(mod.bridge, source.fill) or source.fill
    end
    local made = constructor(source)
    -- A field that is edited keeps a copy of the cells that it was made with.
    mod.ownership:weigh(made, 2 * cells_in(made.resolution) * (made.holds == "vectors" and BYTES_PER_CELL or 4))
    return made
  end
  return constructor
end

local function offer_variant(constructor)
  Bridge.handlers[constructor] = function(mod, source, change)
    return mod_variant(mod, source, change, function(made)
      mod.ownership:weigh(made, constructors.weight_of_arguments(mod) + BYTES_PER_EMITTER * #made.emitters)
      constructors.authors[made] = mod
    end)
  end
  return constructor
end

--- Set only once it is whole, since memory may run out on the way.
local offered

---@param mote mote
---@return table
function constructors.library(mote)
  if offered then return offered end
  local library = { version = mote.version, field = offer_field(mote.field), variant = offer_variant(mote.variant) }
  library.mesh = meshes_for_mods(mote.mesh, Bridge.handlers)
  for _, name in ipairs { "mod", "effect", "range", "choice", "param", "curve", "gradient", "wave" } do
    library[name] = offer(mote[name])
  end
  for _, registry in ipairs { "shape", "force", "collider" } do
    library[registry] = {}
    for name, constructor in
      pairs(mote[registry] --[[@as table]])
    do
      library[registry][name] = offer(constructor)
    end
  end
  offered = library
  return library
end

return constructors
