--- Sets the place and the params that a nested instance gets from its entry and from its owner. Each is set only when it
--- changes, so a reload leaves alone what a script has set since.
local charges = require("runtime.script.mods.nested")
local nested = require("runtime.effect.schema.nested")
local nested_assets = require("runtime.script.loading.nested_assets")
local protected = require("runtime.script.hooks.protected")

local settings = {}

---@param link mote.Link
---@param name string
---@param numbers number[]
---@return boolean
local function has_changed(link, name, numbers)
  local packed = string.pack("<dddd", numbers[1], numbers[2], numbers[3], numbers[4] or 0)
  local changed = link.applied[name] ~= packed
  link.applied[name] = packed
  return changed
end

--- Nil if a reload has taken the param that it follows from its owner.
---@param owner mote.Instance
---@param given mote.NestedParam
---@return number[]?
local function numbers_of(owner, given)
  if not given.follows then return given.numbers end
  local asset = owner._behaviour.asset
  local followed = asset:newest().plan.definition.params[given.follows]
  if not followed then return nil end
  local x, y, z, w = asset:runtime_for(owner):param(owner._handle, followed.index)
  if not given.from then return { x, y, z, w } end
  local numbers = {}
  for index, from in ipairs(given.from) do
    numbers[index] = from + (given.to[index] - from) * x
    if given.kind == "color" then numbers[index] = math.min(math.max(numbers[index], 0), 1) end
  end
  return numbers
end

---@param fx mote.Instance
---@param name string
---@param given mote.NestedParam
local function set_param(fx, name, given)
  local asset, link = fx._behaviour.asset, assert(fx._link)
  local params = asset:newest().plan.definition.params
  if nested.misfit(name, given, params) then
    link.applied["param " .. name] = nil
    return
  end
  local numbers = numbers_of(link.owner, given)
  if not (numbers and has_changed(link, "param " .. name, numbers)) then return end
  asset:runtime_for(fx):set_param(fx._handle, params[name].index, table.unpack(numbers))
  if fx._nested then settings.pass_on(fx, name) end
end

--- Call when one of its params has been set.
---@param fx mote.Instance
---@param name string
function settings.pass_on(fx, name)
  for _, child in ipairs(fx._nested) do
    for own_name, given in pairs(child._link.params) do
      if given.follows == name then set_param(child, own_name, given) end
    end
  end
end

--- A param that its entry no longer gives goes back to its default.
---@param fx mote.Instance
local function unset_dropped(fx)
  local link, asset = assert(fx._link), fx._behaviour.asset
  for key in pairs(link.applied) do
    local name = key:match("^param (.*)")
    if name and not link.params[name] then
      local param = asset.current.plan.definition.params[name]
      link.applied[key] = nil
      if param then fx._core:unset_param(fx._handle, param.index) end
      if fx._nested and not asset.staged then settings.pass_on(fx, name) end
    end
  end
end

---@param fx mote.Instance
---@param entry mote.Entry
local function report_misfits(fx, entry)
  local asset = fx._behaviour.asset
  for name, given in pairs(entry.params) do
    local misfit = nested.misfit(name, given, asset:newest().plan.definition.params)
    if misfit then fx.world._log:add(select(2, protected.try(nested.fail, entry, "params", misfit)), asset) end
  end
end

--- Brings it into line with its entry, if it has one, and with its owner's params.
---@param fx mote.Instance
function settings.apply(fx)
  local link = assert(fx._link)
  local owners = link.owner._behaviour.asset
  local part = link.key and nested_assets.part(owners:newest(), link.key)
  if part then
    local entry = part.entry
    link.params, link.delay = entry.params, entry.delay
    if has_changed(link, "position", entry.position) then fx:teleport(entry.position) end
    if has_changed(link, "rotation", entry.rotation) then fx:set_rotation(entry.rotation) end
    if has_changed(link, "scale", entry.scale) then fx:set_scale(entry.scale) end
  end
  for name, given in pairs(link.params) do
    local followed = owners:newest().plan.definition.params[given.follows or false]
    if followed then charges.for_change(fx, followed) end
    set_param(fx, name, given)
  end
  if not part or owners.staged then return end
  unset_dropped(fx)
  report_misfits(fx, part.entry)
end

--- Call for a new one, which was made in its entry's place.
---@param link mote.Link
---@param entry mote.Entry
function settings.note_place(link, entry)
  has_changed(link, "position", entry.position)
  has_changed(link, "rotation", entry.rotation)
  has_changed(link, "scale", entry.scale)
end

return settings
