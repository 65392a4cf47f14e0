--- The values from which all that a script holds can be reached.
local stacks = require("runtime.script.snapshot.values.stacks")

local roots = {}

---@class mote.RootSource
---@field words table<string, true> of its text, among which are the globals that it reads
---@field hooks? table<string, function> of an effect or a scene
---@field value? any of a module
---@field environment? table
---@field effects? mote.Effect[]
---@field fields? mote.Grid[]
---@field meshes? mote.Mesh[]
---@field is_same boolean
---@field is_caller? boolean

--- What the game has in its globals is not a script's to save, though the script may hold it in a local.
---@param sources (mote.RootSource|false)[]
---@param mote table
---@param modules table<string, any> those that the game has loaded
---@return table<integer, mote.Root> by script, and at 0 for what belongs to none
---@param classes? table<string, table> of mote's objects
function roots.of(sources, mote, modules, classes)
  local outside =
    { mote = mote, _G = _G, loops = { ipairs({}), next, stacks.next_of_rest }, globals = {}, modules = {} }
  outside.classes = classes
  local all = { [0] = { root = outside } }
  for number, source in ipairs(sources) do
    for word in next, source and source.words or {} do
      outside.globals[word], outside.modules[word] = rawget(_G, word), modules[word]
    end
    all[number] = source
        and {
          root = {
            hooks = source.hooks,
            own = { environment = source.environment, value = source.value },
            fields = source.fields,
            meshes = source.meshes,
            effects = source.effects,
          },
          is_same = source.is_same,
          is_caller = source.is_caller,
        }
      or { root = {} }
  end
  return all
end

return roots
