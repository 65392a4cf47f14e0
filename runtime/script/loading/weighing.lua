--- How much memory a loaded effect takes, and whether its script's variables are as the script left them.
local Loader = require("runtime.script.loading.loader")
local core = require("runtime.script.native.core")
local field_edits = require("runtime.script.field_edits")

local weighing = {}

--- Only the driver knows a program's size. This allows for its source too.
local PROGRAM_BYTES = 256 << 10

--- Hooks cannot change a definition.
local DEFINITIONS = { ["mote.effect"] = true, ["mote.scene"] = true }

--- What a script's variables may lead to, and is not the script's to hold.
local OBJECTS = { ["mote.world"] = true, ["mote.instance"] = true, ["mote.playing_scene"] = true }

---@class mote.core
---@field survey fun(values: any[], seen: table<any, true>, closed_classes: table<string, true>, digests?: boolean): bytes: integer, digest: integer?

---@class mote.core.World
---@field begin_count fun(self)
---@field count_effect fun(self, effect: integer): textures_and_tables: number, fields_and_meshes: number, programs: integer

---@class mote.Script
---@field digest? integer of its variables, when it had just run

---@class mote.Draft
---@field lua_bytes? integer without its files

--- All that belongs to the game or to mote.
---@param world mote.World
---@return table<any, true>
local function outside(world)
  local seen = { [world] = true, [world._module] = true, [_G] = true }
  for _, module in pairs(package.loaded) do
    seen[module] = true
  end
  return seen
end

--- Nil if there is no telling.
---@param world mote.World
---@param script mote.Script
---@return integer?
local function digest(world, script)
  local scripts, values = Loader.with_modules(script), {}
  for _, hook in pairs(script.value.hooks) do
    values[#values + 1] = hook
  end
  for _, each in ipairs(scripts) do
    for _, effect in ipairs(each.effects) do
      values[#values + 1] = next(effect.hooks) and effect.hooks or nil
    end
  end
  if not values[1] then return 0 end
  for _, each in ipairs(scripts) do
    if each.finder then return nil end
    values[#values + 1] = each.environment
    values[#values + 1] = each.value
  end
  return (select(2, core.survey(values, outside(world), DEFINITIONS, true)))
end

--- Call before any of its hooks has run.
---@param world mote.World
---@param script mote.Script
function weighing.note_variables(world, script)
  script.digest = script.digest or digest(world, script)
end

--- Whether running it again would lose something that its hooks have done.
---@param world mote.World
---@param script mote.Script
---@return boolean
function weighing.has_changed(world, script)
  for _, each in ipairs(Loader.with_modules(script)) do
    for _, grid in ipairs(each.fields) do
      if field_edits.is_tracked(grid) and field_edits.of(grid) ~= "" then return true end
    end
  end
  return not script.digest or script.digest ~= digest(world, script)
end

--- A definition that has no file is the game's, and is not counted.
---@param asset mote.Asset
---@param versions mote.Versions
---@return integer
local function lua_bytes(asset, versions)
  local draft, seen = assert(asset.current), outside(asset.world)
  for file in pairs(versions) do
    seen[file] = true
  end
  for _, emitter in ipairs(draft.plan and draft.plan.emitters or {}) do
    seen[emitter.textures] = true
  end
  seen[asset.source or asset] = true
  return (core.survey({ { draft.plan, draft.script, draft.value } }, seen, OBJECTS))
end

--- Starts a count, in which what effects share is counted for the first of them alone. Nothing may load or be unloaded
--- until it is over.
---@param world mote.World
---@return fun(asset: mote.Asset): number count gives the bytes that one adds, on the GPU and off it
function weighing.counter(world)
  local files = {}
  world._core:begin_count()
  return function(asset)
    local draft = assert(asset.current)
    local versions, bytes = asset.versions(draft), 0
    for file in pairs(versions) do
      bytes, files[file] = bytes + (not files[file] and file.content and #file.content or 0), true
    end
    if asset.handle then
      local textures_and_tables, fields_and_meshes, programs = world._core:count_effect(asset.handle)
      -- The CPU has a copy of each field and mesh.
      bytes = bytes + textures_and_tables + 2 * fields_and_meshes + programs * PROGRAM_BYTES
    end
    draft.lua_bytes = draft.lua_bytes or not (asset.pinned or next(asset.users)) and lua_bytes(asset, versions) or nil
    return bytes + (draft.lua_bytes or 0)
  end
end

return weighing
