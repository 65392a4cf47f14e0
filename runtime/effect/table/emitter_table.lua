--- An emitter's table is its whole definition as data for the GPU: a header, records, lists and instructions. The shared
--- kernels read it, so an emitter needs kernels of its own only for its Lua.
local actions = require("runtime.effect.table.actions")
local colliders = require("runtime.effect.colliders")
local columns = require("runtime.effect.table.columns")
local forces = require("runtime.effect.forces")
local header = require("runtime.effect.table.header")
local material = require("runtime.effect.table.material")
local modules = require("runtime.effect.table.modules")
local orientation_table = require("runtime.effect.table.orientation")
local packer = require("runtime.effect.table.packer")
local records = require("runtime.effect.table.records")
local speed_curve = require("runtime.effect.speed_curve")

local emitter_table = {}

local function add_flare(out, flare)
  local slots = records.FLARE_PIECE.slots
  local texels = packer.record_texels(slots)
  local first = out:reserve(texels * (#flare.ghosts + 1))
  for piece = 0, #flare.ghosts do
    out:set_record(first + texels * piece, slots, records.FLARE_PIECE.sources(flare, piece))
  end
  return first
end

---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@param previous? mote.Layout of the particles that are alive
---@param row mote.RowContents
---@param max_distance? mote.Value
---@return string bytes
---@return table<string, integer?> words of its header
function emitter_table.pack(emitter, stored, previous, row, max_distance)
  local out, words = packer.new(row, stored), header.structure(emitter, stored, row, max_distance)
  local texels = (#header.WORDS + 3) // 4
  out:reserve(texels)
  words.launch = out:add_record(records.LAUNCH, emitter)
  words.shape = modules.add_shape(out, emitter.shape)
  words.body = out:add_record(records.BODY, emitter)
  words.speed_cuts = speed_curve.add_cuts(out, emitter)
  words.forces, words.force_count = modules.add_list(out, forces, emitter.forces), #emitter.forces
  words.colliders, words.collider_count = modules.add_list(out, colliders, emitter.colliders), #emitter.colliders
  words.appearance = out:add_record(records.APPEARANCE, emitter, max_distance)
  words.orientation, words.spin_keys = orientation_table.add(out, emitter)
  words.strip = (emitter.trail or emitter.ribbon) and out:add_record(records.STRIP, emitter)
  words.flare = emitter.flare and add_flare(out, emitter.flare)
  words.material = emitter.has_material and material.add(out, emitter)
  words.light = emitter.light and out:add_record(records.LIGHT, emitter.light)
  words.most_lights = emitter.light and emitter.light.most
  words.mesh = emitter.mesh and row.resolve(emitter.mesh)
  words.actions, words.action_count, words.moments = actions.add(out, emitter)
  words.born_params, words.born_param_count = columns.add_born_params(out)
  words.migration, words.migration_count = columns.add_migration(out, emitter, previous)
  words.outlines = #out.texels

  local function word(index)
    return words[header.WORDS[index]] or 0
  end
  for texel = 0, texels - 1 do
    out:set_words(texel, word(4 * texel + 1), word(4 * texel + 2), word(4 * texel + 3), word(4 * texel + 4))
  end
  return table.concat(out.texels), words
end

return emitter_table
