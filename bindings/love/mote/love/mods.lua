--- A world's methods for mods.
local here = (...):match("^(.*)%.")
local files = require(here .. ".files") ---@module "mote.love.files"
local library = require(here .. ".library") ---@module "mote.love.library"
local values = require(here .. ".values") ---@module "mote.love.values"

local ffi = require("ffi")

local mods = {}

---@class mote.love.Mod
---@field name string
---@field version? string
---@field author? string
---@field description? string
---@field enabled boolean
---@field error? string why it is off
---@field traceback? string
---@field conflicts string[]
---@field settings table

--- Names a folder's effects "name:effect", by which mods may patch and replace them.
---@param world mote.love.World
---@param name string
---@param folder string
function mods.mount(world, name, folder)
  world:_call("mote_mount", name, folder)
end

local BUDGET_FIELDS = {
  time = "time",
  loadTime = "load_time",
  totalTime = "total_time",
  memory = "memory",
  gpuMemory = "gpu_memory",
  particles = "particles",
  instances = "instances",
  zipSize = "zip_size",
}
local BUDGET_OPTIONS = {}
for name in pairs(BUDGET_FIELDS) do
  BUDGET_OPTIONS[name] = "number"
end

--- Loads each mod in a folder of love.filesystem, which has the save folder's files too.
---@param world mote.love.World
---@param folder string
---@param budget? table<string, number> what each may spend
function mods.load_all(world, folder, budget)
  values.options({ folder = folder or false }, { folder = "string" })
  local description = ffi.new("MoteModBudget")
  for name, value in pairs(values.options(budget, BUDGET_OPTIONS)) do
    if not (value > 0) then library.fail(name .. " must be more than 0") end -- luacheck: ignore 581
    description[BUDGET_FIELDS[name]] = math.min(value, 2 ^ 53)
  end
  files.refuse_links_in_mods(folder)
  world:_call("mote_load_mods", folder, description)
end

---@param world mote.love.World
---@return mote.love.Mod[]
function mods.list(world)
  local first, count, list = ffi.new("const MoteModInfo *[1]"), ffi.new("size_t[1]"), {}
  world:_call("mote_get_mods", first, count)
  for index = 1, tonumber(count[0]) do
    local info = first[0][index - 1]
    ---@type table<string, any>
    local mod = { enabled = info.enabled, conflicts = {}, settings = values.table(info.settings) }
    for _, field in ipairs { "name", "version", "author", "description", "error", "traceback" } do
      mod[field] = values.string(info[field])
    end
    for place = 1, tonumber(info.conflict_count) do
      mod.conflicts[place] = ffi.string(info.conflicts[place - 1])
    end
    list[index] = mod
  end
  return list
end

--- It raises if the mod stays off.
---@param world mote.love.World
---@param name string
---@param enabled boolean
function mods.set_enabled(world, name, enabled)
  world:_call(enabled and "mote_load_mod" or "mote_unload_mod", name)
end

local function call_with_values(world, call, name, named)
  world:_check()
  values.options({ values = named }, { values = "table" })
  local items, count = values.list(named)
  library.call_holding({ items, named }, call, world.id, name, ffi.new("MoteValues", items, count))
end

--- Overrides the defaults of a mod's `settings`, before or after it is loaded.
---@param world mote.love.World
---@param name string
---@param settings table<string, boolean|number|string|number[]>
function mods.set_settings(world, name, settings)
  call_with_values(world, "mote_set_mod_settings", name, settings)
end

--- Calls each mod's `on_signal`.
---@param world mote.love.World
---@param name string
---@param data? table<string, boolean|number|string|number[]>
function mods.signal(world, name, data)
  call_with_values(world, "mote_signal", name, data)
end

return mods
