--- Writes the code that fires an emitter's actions, and says how many children they can give.
--- shaders/simulate/children/actions.glsl has what it is written in.
local emitter_links = require("runtime.effect.emitter_links")
local fields = require("runtime.effect.glsl.fields")
local layout = require("runtime.effect.layout")
local trigger_state = require("runtime.effect.trigger_state")
local values = require("runtime.effect.schema.values")
local writer = require("runtime.effect.glsl.writer")

local triggers = {}

--- As in MoteChildLimit.
local ONCE, EACH_STEP, EACH_SECOND = 0, 1, 2

local MOMENTS = {
  on_birth = { test = "s.is_first", record = "at_birth(p, s)", key = "p.key", when = ONCE },
  on_collide = { test = "p.struck", record = "at_hit(p, s)", key = "step_key(p, row)", when = EACH_STEP },
  on_death = { test = "p.killed", record = "at_end(p, s)", key = "p.key", when = ONCE },
}

--- MoteTriggerChannel, before its values are turned into numbers.
---@class mote.Channel
---@field name? string of the child emitter; the channel of events has none
---@field records integer
---@field is_open? boolean
---@field child_limits { when: integer, count: mote.Value }[]

---@class mote.Firing
---@field out mote.Writer
---@field emitter mote.EmitterDefinition
---@field stored mote.Layout
---@field channels mote.Channel[]

--- Returns the number of the trigger channel for a child emitter, or for events, from 0.
---@param emitter mote.EmitterDefinition
---@param name? string
---@return integer
function triggers.channel(emitter, name)
  return name and writer.index_in(emitter.links.children, name) or #emitter.links.children
end

local function stream(name)
  return ("0x%08xu"):format(writer.hash(name))
end

---@param self mote.Firing
---@return mote.Channel
local function fire(self, name, record, count)
  local number = triggers.channel(self.emitter, name)
  self.out:line("        fire(%du, %s, %s, p, row);", number, record, count)
  local channel = self.channels[number + 1]
  channel.records = channel.records + 1
  return channel
end

---@param channel mote.Channel
local function bound(channel, when, value)
  local largest = 0
  for _, extreme in ipairs(values.extremes(value)) do
    if extreme.numbers then
      largest = math.max(largest, extreme.numbers[1])
    else
      table.insert(channel.child_limits, { when = when, count = extreme })
      channel.is_open = channel.is_open or extreme.at_birth
    end
  end
  table.insert(channel.child_limits, { when = when, count = { numbers = { largest } } })
end

---@param out mote.Writer
---@param action mote.Action
local function giving(out, record, action, name)
  local inherit, flags = action.inherit, { "0u" }
  for _, inherited in ipairs { "color", "size", "normal" } do
    if inherit[inherited] then flags[#flags + 1] = "GIVES_" .. inherited:upper() end
  end
  local velocity = inherit.velocity and out:value(inherit.velocity, name .. "velocity") or "0.0"
  local size = inherit.size and out:value(inherit.size, name .. "size") or "0.0"
  return ("giving(%s, %s, %s, %s)"):format(record, table.concat(flags, " | "), velocity, size)
end

---@param self mote.Firing
local function write_actions(self, field)
  local out, moment = self.out, MOMENTS[field]
  for index, action in ipairs(self.emitter[field]) do
    local name, test = field .. index, moment.test
    if action.chance then
      local chance = out:value(action.chance, name .. "chance")
      test = ("%s && random(%s, %s) < %s"):format(test, moment.key, stream(name .. "?"), chance)
    end
    out:line("    if (%s) {", test)
    if action.emit then
      local count = ("by_chance(%s, %s, %s)"):format(out:value(action.count, name .. "count"), moment.key, stream(name))
      bound(fire(self, action.emit, giving(out, moment.record, action, name), count), moment.when, action.count)
    end
    if action.event then
      fire(self, nil, ("as_event(%s, %s, 0.0)"):format(moment.record, out:event(action.event)), "1.0")
    end
    out:line("    }")
  end
end

---@param self mote.Firing
local function write_trails(self)
  local out = self.out
  for index, trail in ipairs(self.emitter.while_alive) do
    local name, accumulator = "while_alive" .. index, fields.note(self.stored, trigger_state.accumulator(index))
    local rate, per_meter = out:value(trail.rate, name), out:value(trail.rate_per_meter, name .. "meter")
    out:line("    {")
    out:line(
      "        float from = %s, to = from + max(%s * s.dt + %s * distance_gone(p, row, s), 0.0);",
      accumulator,
      rate,
      per_meter
    )
    out:line("        float count = trail_count(to);")
    out:line("        %s = to - count;", accumulator)
    local channel = fire(self, trail.emit, giving(out, "along_path(p, s, from, to)", trail, name), "count")
    bound(channel, EACH_SECOND, trail.rate)
    channel.is_open = channel.is_open or values.largest(trail.rate_per_meter) > 0
    out:line("    }")
  end
end

--- Where `init` or `update` left what it asked for.
---@class mote.Asked
---@field record string
---@field key string for its chances
---@field count fun(name: string): string
---@field sent string
---@field event fun(index: integer): string, string

---@param self mote.Firing
---@param requested mote.Asked
local function write_requests(self, stage, requested)
  local tree = self.emitter[stage]
  for _, call in ipairs(tree.emits) do
    local count = ("by_chance(%s, %s, %s)"):format(
      requested.count(call.name),
      requested.key,
      stream(stage .. call.name)
    )
    fire(self, call.name, requested.record, count).is_open = true
  end
  local most = trigger_state.most_sent(tree)
  for index = 1, most do
    -- The last one stands for those past the limit too, so that they are counted as dropped.
    local count = (index < most and "min(%s - %d.0, 1.0)" or "%s - %d.0"):format(requested.sent, index - 1)
    fire(self, nil, ("as_event(%s, %s, %s)"):format(requested.record, requested.event(index)), count)
  end
end

---@param self mote.Firing
local function write_init(self)
  local function note(name)
    return fields.note(self.stored, name)
  end
  self.out:line("    if (s.is_first) {")
  write_requests(self, "init", {
    record = "at_birth(p, s)",
    key = "p.key",
    count = function(name)
      return note(trigger_state.requested(name))
    end,
    sent = self.emitter.init.sends > 0 and note(trigger_state.SENT) or "0.0",
    event = function(index)
      local name, value = trigger_state.event(index)
      return note(name), note(value)
    end,
  })
  self.out:line("    }")
end

---@param self mote.Firing
local function write_update(self)
  write_requests(self, "update", {
    record = "at_update(p, s)",
    key = "step_key(p, row)",
    count = function(name)
      return ("requested[%d]"):format(triggers.channel(self.emitter, name))
    end,
    sent = "float(sent_count)",
    event = function(index)
      return ("sent[%d].x"):format(index - 1), ("sent[%d].y"):format(index - 1)
    end,
  })
end

--- It also lists the emitter's trigger channels in the row's contents.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function triggers.write(out, emitter, stored)
  local self = { out = out, emitter = emitter, stored = stored, channels = {} }
  out.row.channels = self.channels
  if not emitter_links.has_triggers(emitter) then return end
  for index = 1, #emitter.links.children + (emitter.links.sends and 1 or 0) do
    self.channels[index] = { name = emitter.links.children[index], records = 0, child_limits = {} }
  end
  out:line("void fire_actions(inout Particle p, Row row, Passage s) {")
  fields.pick_stored_look(out, emitter, stored, "size")
  fields.pick_stored_look(out, emitter, stored, "color")
  write_actions(self, "on_birth")
  if emitter.init then write_init(self) end
  if emitter.update then write_update(self) end
  write_trails(self)
  write_actions(self, "on_collide")
  write_actions(self, "on_death")
  out:line("}")
end

--- The end of `run_init`, which keeps what it has asked for until the first step.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function triggers.keep_requests(out, emitter, stored)
  local function keep(name, value)
    out:line("    %s = %s;", fields.note(stored, name), value)
  end
  for _, call in ipairs(emitter.init.emits) do
    keep(trigger_state.requested(call.name), ("requested[%d]"):format(triggers.channel(emitter, call.name)))
  end
  for index = 1, trigger_state.most_sent(emitter.init) do
    if index == 1 then keep(trigger_state.SENT, "float(sent_count)") end
    local name, value = trigger_state.event(index)
    keep(name, ("sent[%d].x"):format(index - 1))
    keep(value, ("sent[%d].y"):format(index - 1))
  end
end

--- What the kernels must know before any generated function.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function triggers.declare(out, emitter, stored)
  local links = emitter.links
  out:switch("BIRTHS_FIRST", emitter_links.births_first(emitter))
  out:switch("INIT_AGES", emitter.init and emitter.init.writes.age)
  out:switch("HAS_PARENTS", links.has_parents)
  if links.has_parents then out:line("#define OWN_FRAME %s", out:frame(false)) end
  if stored.space ~= "world" and (links.has_parents or emitter_links.has_triggers(emitter)) then
    out:line("#define FRAME_BEFORE %s", out:frame(false, true))
  end
  if not emitter_links.has_triggers(emitter) then return end
  out:line("#define CHANNELS %du", #out.row.channels)
  out:line("#define EVENT_CHANNEL %du", #links.children)
  out:line("#define TRIGGER_COUNT_COLUMN %du", layout.find(stored, "tally", "1", "float", 1))
  out:line(
    "#define MOST_SENT %du",
    math.max(trigger_state.most_sent(emitter.init), trigger_state.most_sent(emitter.update), 1)
  )
end

return triggers
