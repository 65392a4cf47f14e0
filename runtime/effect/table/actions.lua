--- Lists what an emitter's particles can fire, for shaders/simulate/children/actions.glsl, and says how many children
--- that can give. The list has an action for each record that a particle can write in one step, in the order of those.
local attributes = require("runtime.effect.schema.attributes")
local constants = require("runtime.effect.table.constants")
local emitter_links = require("runtime.effect.emitter_links")
local layout = require("runtime.effect.layout")
local packer = require("runtime.effect.table.packer")
local parent_attributes = require("runtime.effect.parent_attributes")
local records = require("runtime.effect.table.records")
local trigger_state = require("runtime.effect.trigger_state")
local values = require("runtime.effect.schema.values")
local writer = require("runtime.effect.glsl.writer")

local actions = {}

local C = constants.numbers

--- As in MoteChildLimit.
local AT_BIRTH, AT_DEATH, EACH_STEP, EACH_SECOND, EACH_METER = 0, 1, 2, 3, 4

--- GIVES_* in shaders/layout/children.glsl.
local GIFTS = { color = 1, size = 2, normal = 4 }

--- As in the same file.
local FOLLOWS, IS_OF_FOLLOWER, ATTRIBUTES_IN_RECORD = 16, 32, 4

--- MoteTriggerChannel, before its values are turned into numbers.
---@class mote.Channel
---@field name? string of the child emitter; the channel of events has none
---@field records integer
---@field is_loose? boolean
---@field varies? boolean
---@field child_limits { when: integer, count: mote.Value }[]

---@class mote.ListedAction
---@field moment integer
---@field kind integer
---@field child? string
---@field sources table<string, mote.SlotSource?>
---@field name? string that its chances depend on
---@field gifts? integer
---@field columns? integer[] of the notes that it reads

--- The number of a child emitter's trigger channel on the GPU, where events have channel 0.
---@param emitter mote.EmitterDefinition
---@param name? string
---@return integer
function actions.channel(emitter, name)
  return name and writer.index_in(emitter.links.children, name) + 1 or 0
end

--- The records that carry a parent's attributes, besides each of its own for this child.
local function attribute_records(emitter, child)
  return child and math.ceil(#emitter.links.reads_of_children[child] / ATTRIBUTES_IN_RECORD) or 0
end

---@param action mote.ListedAction
---@return mote.Channel
local function add(self, action)
  table.insert(self.list, action)
  local channel = self.channels[action.child and actions.channel(self.emitter, action.child) or #self.channels]
  channel.records = channel.records + 1 + attribute_records(self.emitter, action.child)
  return channel
end

---@param channel mote.Channel
local function bound(channel, when, value)
  local largest = 0
  for _, extreme in ipairs(values.extremes(value)) do
    if extreme.numbers then
      largest = math.max(largest, extreme.numbers[1])
    elseif extreme.at_birth then
      largest, channel.is_loose = math.huge, true
    else
      table.insert(channel.child_limits, { when = when, count = extreme })
    end
  end
  if largest > 0 then table.insert(channel.child_limits, { when = when, count = { numbers = { largest } } }) end
end

local function add_children(self, listed, action)
  listed.child, listed.gifts = action.emit, action.follow and FOLLOWS or 0
  for name, bit in pairs(GIFTS) do
    if action.inherit[name] then listed.gifts = listed.gifts | bit end
  end
  listed.sources.velocity_share = records.value(action.inherit.velocity, listed.name .. "velocity")
  listed.sources.size_share = records.value(action.inherit.size, listed.name .. "size")
  return add(self, listed)
end

--- Whether it gives every particle the same number of children.
local function is_fixed(action)
  local count, chance = action.count, action.chance
  local is_plain_param = count.kind == "param" and not count.at_birth
  local is_sure = not chance or chance.kind == "constant" and chance.numbers[1] >= 1
  return is_sure and (count.kind == "constant" or is_plain_param)
end

local function add_field(self, field, when)
  for index, action in ipairs(self.emitter[field]) do
    local name, moment = field .. index, C[field:upper()]
    local chance = records.value(action.chance, name .. "chance")
    if action.emit then
      local sources = { chance = chance, count = records.value(action.count, name .. "count") }
      local listed = { moment = moment, kind = C.ACTION_EMIT, name = name, sources = sources }
      local channel = add_children(self, listed, action)
      channel.varies = channel.varies or when == EACH_STEP or not is_fixed(action)
      bound(channel, when, action.count)
    end
    if action.event then
      local sources = { chance = chance, event = records.number(writer.event_number(self.events, action.event)) }
      add(self, { moment = moment, kind = C.ACTION_EVENT, name = name, sources = sources })
    end
  end
end

local function note(self, name)
  return layout.find(self.stored, "note", name, "float", 1)
end

local function add_trails(self)
  for index, trail in ipairs(self.emitter.while_alive) do
    local name = "while_alive" .. index
    local channel = add_children(self, {
      moment = C.WHILE_ALIVE,
      kind = C.ACTION_TRAIL,
      name = name,
      columns = { note(self, trigger_state.accumulator(index)) },
      sources = {
        count = records.value(trail.rate, name),
        rate_per_meter = records.value(trail.rate_per_meter, name .. "meter"),
      },
    }, trail)
    channel.varies = true
    bound(channel, EACH_SECOND, trail.rate)
    bound(channel, EACH_METER, trail.rate_per_meter)
  end
end

--- What `init` or `update` has asked for, with p:emit and p:send.
local function add_requests(self, stage, moment, when)
  local tree = self.emitter[stage]
  for _, call in ipairs(tree and tree.emits or {}) do
    local channel = add(self, {
      moment = moment,
      kind = C.ACTION_REQUESTED,
      child = call.name,
      name = stage .. call.name,
      columns = { note(self, trigger_state.requested(stage, call.name)) },
      sources = {},
    })
    channel.is_loose, channel.varies = true, true
    table.insert(channel.child_limits, { when = when, count = { numbers = { call.most or math.huge } } })
  end
  local most = trigger_state.most_sent(tree)
  for index = 1, most do
    add(self, {
      moment = moment,
      kind = index < most and C.ACTION_SENT or C.ACTION_LAST_SENT,
      columns = { note(self, trigger_state.sent(stage)), note(self, (trigger_state.event(stage, index))) },
      sources = { count = records.number(index - 1) },
    })
  end
end

--- Lists what an emitter's children are told of their parents. A first texel has the count of records for attributes,
--- and the emitter's hash. Then each attribute has its first column and its size, which is 0 if the parent lacks it.
---@param out mote.TablePacker
---@return integer address
local function add_parent_list(out, emitter, child)
  local count, read = attribute_records(emitter, child), emitter.links.reads_of_children[child]
  local address = out:reserve(1 + count * ATTRIBUTES_IN_RECORD)
  out:set_words(address, count, writer.hash(emitter.key) | 1)
  for index = 1, count * ATTRIBUTES_IN_RECORD do
    local attribute = read[index] and parent_attributes.find(emitter, read[index].name)
    local column = attribute and layout.find(out.stored, "attribute", attribute.name, attribute.type, 1)
    out:set_words(address + index, column or 0, attribute and attributes.SIZES[attribute.type])
  end
  return address
end

--- Each action is two texels of words, and then a record.
actions.TEXELS = 2 + packer.record_texels(records.ACTION.slots)

--- Adds the list to a table, and the emitter's trigger channels to the contents of its row.
---@param out mote.TablePacker
---@param emitter mote.EmitterDefinition
---@return integer address
---@return integer count
---@return integer moments at which any of them can fire
function actions.add(out, emitter)
  local self = { emitter = emitter, stored = out.stored, events = out.row.events, list = {}, channels = {} }
  out.row.channels = self.channels
  if not emitter_links.has_triggers(emitter) then return 0, 0, 0 end
  for index = 1, #emitter.links.children + (emitter.links.sends and 1 or 0) do
    self.channels[index] = { name = emitter.links.children[index], records = 0, child_limits = {} }
  end
  add_field(self, "on_birth", AT_BIRTH)
  add_requests(self, "init", C.ON_BIRTH, AT_BIRTH)
  add_requests(self, "update", C.ON_UPDATE, EACH_STEP)
  add_trails(self)
  add_field(self, "on_collide", EACH_STEP)
  add_field(self, "on_death", AT_DEATH)

  local first, moments = out:reserve(actions.TEXELS * #self.list), emitter.links.is_followed and C.IS_FOLLOWED or 0
  for index, action in ipairs(self.list) do
    local address, name = first + actions.TEXELS * (index - 1), action.name or ""
    local flags = (action.gifts or 0) | (emitter.links.follow_depth and IS_OF_FOLLOWER or 0)
    out:set_words(address, action.moment, action.kind, actions.channel(emitter, action.child), flags)
    local columns = action.columns or {}
    local last = action.child and add_parent_list(out, emitter, action.child) or columns[2]
    out:set_words(address + 1, writer.hash(name .. "?"), writer.hash(name), columns[1], last)
    out:set_record(address + 2, records.ACTION.slots, action.sources)
    moments = moments | action.moment
  end
  return first, #self.list, moments
end

return actions
