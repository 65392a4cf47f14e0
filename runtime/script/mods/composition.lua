--- What the mods make of an effect: its own file, or the last replacement, under each patch in the order of loading.
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local folder = require("runtime.script.mods.sandbox.folder")
local patching = require("runtime.script.mods.patching")
local protected = require("runtime.script.hooks.protected")

local composition = {}

---@class mote.Edit
---@field mod mote.Mod
---@field name string of the effect, as the mod gave it
---@field target string that effect's path
---@field identity string of that path
---@field place? mote.Place of the call
---@field file? string of a replacement
---@field patch? function

--- The mods' part in a draft.
---@class mote.Edited
---@field mods table<mote.Mod, true> all that have a hand in it
---@field payer? mote.Mod whose budget its particles come out of
---@field suspect? mote.Edit the latest to be tried
---@field replacement? mote.Script which keeps the texts of its functions
---@field applied? mote.Edit[] in order, once they all have been

--- A game goes on setting the params that it knows, whatever a mod has left of them.
---@param effect mote.Effect
---@param original mote.Effect
---@return mote.Effect
local function with_params_of(effect, original)
  local params, names, count = {}, {}, 0
  for name, param in pairs(effect.params) do
    params[name], count = param, count + 1
  end
  for name, param in pairs(original.params) do
    names[#names + 1] = not params[name] and name or nil
    if params[name] and (params[name].kind == "number") ~= (param.kind == "number") then
      errors.raise_at(effect.place, ("the param %s must stay a %s"):format(errors.show(name), param.kind))
    end
  end
  table.sort(names)
  for index, name in ipairs(names) do
    local param = original.params[name]
    params[name] = { kind = param.kind, numbers = param.numbers, index = count + index - 1, is_vec2 = param.is_vec2 }
  end
  return definition.with(effect, "params", params)
end

--- A file runs in the state of the mod that it belongs to, and a mounted one in the game's.
---@param edit mote.Edit
---@param draft mote.Draft
---@return mote.Effect
local function load_replacement(edit, draft)
  local owner = edit.mod.manager:owner_of(edit.file)
  if owner and not owner.is_on then
    error(protected.error(edit.file, 0, ("the mod %s is off"):format(errors.show(owner.name))))
  end
  local script, failure = (owner and owner.loader or edit.mod.world._loader):load(edit.file)
  Loader.versions(script, draft.versions)
  draft.edited.replacement = script
  if failure then error(failure) end
  if definition.is_effect(script.value) then return script.value end
  error(protected.error(edit.file, 1, "the file must return mote.effect { ... }, not " .. errors.show(script.value)))
end

--- It raises, and leaves a suspect, if an edit fails.
---@param draft mote.Draft whose script has run
---@param edits mote.Edit[]
local function apply(draft, edits)
  local edited, original, applied, most = assert(draft.edited), draft.script.value, {}, 0
  local effect, script, accounts = original, draft.script.file.path, {}
  for _, edit in ipairs(edits) do
    applied[1] = edit.file and edit or applied[1]
  end
  for _, edit in ipairs(edits) do
    applied[#applied + 1] = edit.patch and edit
  end
  for _, edit in ipairs(applied) do
    local growth
    edited.suspect, edited.mods[edit.mod] = edit, true
    if edit.file then
      effect, script, edited.payer = load_replacement(edit, draft), edit.file, edit.mod
    else
      effect, growth = patching.apply(edit, effect, script, accounts)
    end
    effect = with_params_of(effect, original)
    if growth and (growth > most or not edited.payer) then
      edited.payer, most = edit.mod, math.max(growth, 0)
    end
  end
  draft.value, edited.applied = effect, applied
end

--- Replaces a draft's value with what the edits make of it.
---@param draft mote.Draft
---@param edits mote.Edit[]
---@param owner? mote.Mod that the effect came from
---@return mote.Error?
function composition.compose(draft, edits, owner)
  if not (edits[1] or owner) then return nil end
  draft.edited = { mods = owner and { [owner] = true } or {}, payer = owner }
  if not edits[1] then return nil end
  draft.edited.suspect = edits[1]
  if not definition.is_effect(draft.value) then
    return composition.placed(edits[1], protected.error(edits[1].target, 0, "it is a scene, and not an effect"))
  end
  local ok, failure = protected.try(apply, draft, edits)
  return not ok and composition.placed(draft.edited.suspect, failure) or nil
end

--- An error that is in the mod's files, or else at its call.
---@param edit mote.Edit
---@param failure mote.Error
---@return mote.Error
function composition.placed(edit, failure)
  if failure.line > 0 and folder.holds(edit.mod, failure.file) then return failure end
  local place = edit.place or { file = edit.mod.path, line = 0 }
  return protected.error(place.file, place.line, ("%s: %s"):format(edit.name, tostring(failure)), failure.traceback)
end

--- The edit whose mod should go off for a draft's failure. A broken save turns none off, since the last good version
--- can run on. But a patch that no longer fits the game's own file must not hold that file back.
---@param asset mote.Asset
---@param draft mote.Draft
---@param is_save boolean
---@return mote.Edit?
function composition.offender(asset, draft, is_save)
  local edited = draft.edited
  if not (edited and edited.suspect) then return nil end
  if not is_save or not edited.suspect.mod.is_on then return edited.suspect end
  return not edited.applied and Files.changed(Loader.versions(asset.current.script))[1] and edited.suspect or nil
end

return composition
