--- The settings of an instance that a mod can change: how each is read, and how it is put back. Some have a key, which
--- is an emitter's, or the name of a param or a binding. One that has gone in a reload is not put back.
local arguments = require("runtime.script.arguments")
local nested_settings = require("runtime.script.nested.settings")
local tree = require("runtime.script.nested.tree")
local types = require("runtime.effect.schema.types")

---@class mote.Setting
---@field read fun(fx: mote.Instance, key: string): any
---@field write fun(fx: mote.Instance, key: string, value: any)
---@field type? mote.Type of its value, if that is plain
---@field is_placement? boolean its value is the handle of a hidden node that stands where the game would have it
---@field is_staged? boolean a reload's hooks change it only once that reload is committed

---@type table<string, mote.Setting>
local settings = {}

---@param fx mote.Instance
---@return mote.Plan
local function plan_of(fx)
  return fx._behaviour.asset.current.plan
end

---@param fx mote.Instance
---@param address? lightuserdata
---@return integer?
local function hidden_copy(fx, address)
  if not address then return nil end
  local handle = fx._core:node(nil, {})
  fx._core:copy_placement(address, fx._core:node_address(handle))
  return handle
end

settings.placement = {
  is_placement = true,
  read = function(fx)
    return hidden_copy(fx, fx._core:node_address(fx._handle))
  end,
  write = function(fx, _, handle)
    fx._core:copy_placement(fx._core:node_address(handle), fx._core:node_address(fx._handle))
  end,
}

settings.emitter_placement = {
  is_placement = true,
  is_staged = true,
  read = function(fx, key)
    return hidden_copy(fx, fx._core:emitter_address(fx._handle, plan_of(fx).indices[key]))
  end,
  write = function(fx, key, handle)
    local core, index = fx._core, plan_of(fx).indices[key]
    core:emitter_attach(fx._handle, index, handle)
    if handle then core:copy_placement(core:node_address(handle), core:emitter_address(fx._handle, index)) end
  end,
}

settings.hidden = {
  type = arguments.BOOLEAN,
  read = function(fx)
    return (tree.own_settings(fx))
  end,
  write = function(fx, _, is_hidden)
    fx:set_visible(not is_hidden)
  end,
}

settings.paused = {
  type = arguments.BOOLEAN,
  read = function(fx)
    return (select(2, tree.own_settings(fx)))
  end,
  write = function(fx, _, is_paused)
    (is_paused and fx.pause or fx.resume)(fx)
  end,
}

settings.time_scale = {
  type = arguments.TIME_SCALE,
  read = function(fx)
    return (select(3, tree.own_settings(fx)))
  end,
  write = function(fx, _, scale)
    fx:set_time_scale(scale)
  end,
}

settings.tint = {
  type = arguments.COLOR,
  read = function(fx)
    return fx._tint
  end,
  write = function(fx, _, color)
    fx:set_tint(color)
  end,
}

settings.stopped = {
  type = arguments.BOOLEAN,
  is_staged = true,
  read = function(fx)
    return (select(2, fx._core:instance_flags(fx._handle)))
  end,
  write = function(fx, _, is_stopped)
    fx._core:set_stopped(fx._handle, is_stopped)
  end,
}

--- The seconds that a mod's restarts have taken off its time. The key is that mod's name.
settings.lost_time = {
  type = arguments.SECONDS,
  is_staged = true,
  read = function(fx)
    return fx:time()
  end,
  write = function(fx, _, seconds)
    fx._core:add_time(fx._handle, seconds)
  end,
}

--- One that nobody had set is nil.
settings.param = {
  type = types.vector4 {},
  is_staged = true,
  read = function(fx, name)
    local x, y, z, w, is_set = fx._core:param(fx._handle, plan_of(fx).definition.params[name].index)
    return is_set and { x, y, z, w } or nil
  end,
  write = function(fx, name, numbers)
    local index = plan_of(fx).definition.params[name].index
    if numbers then
      fx._core:set_param(fx._handle, index, table.unpack(numbers))
    else
      fx._core:unset_param(fx._handle, index)
    end
    if fx._nested then nested_settings.pass_on(fx, name) end
  end,
}

settings.binding = {
  read = function(fx, name)
    return fx._nodes and fx._nodes[name]
  end,
  write = function(fx, name, bound)
    fx:bind(name, bound and fx.world._nodes[bound._handle])
  end,
}

for name, type in pairs {
  rate = types.number { min = 0 },
  active = arguments.BOOLEAN,
  resumed = arguments.BOOLEAN,
  force = arguments.VECTOR,
} do
  settings[name] = {
    type = type,
    is_staged = true,
    read = function(fx, key)
      return fx._core:emitter_settings(fx._handle, plan_of(fx).indices[key])[name]
    end,
    write = function(fx, key, value)
      local index = plan_of(fx).indices[key]
      local all = fx._core:emitter_settings(fx._handle, index)
      all[name] = value
      fx._core:set_emitter_settings(fx._handle, index, all)
    end,
  }
end

return settings
