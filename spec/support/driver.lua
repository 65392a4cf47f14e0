-- Makes the driver slow or stern, by wrapping the core's calls until the test ends. llvmpipe compiles at once, and
-- takes all that mote generates.
local environment = require("environment")
local specialising = require("spec.support.specialising")

local driver = {}

local SHADER_DUMP = os.getenv("MOTE_SHADER_DUMP")

local originals = {}

local function methods()
  return debug.getregistry()["mote.core.world"].__index
end

local function wrap(name, wrapper)
  local wrapped = methods()[name]
  originals[name] = originals[name] or wrapped
  methods()[name] = function(...)
    return wrapper(wrapped, ...)
  end
end

-- While `slow.busy` is set, a draft that has needed a new program is not ready. `slow.waits` counts the calls that
-- would have blocked on one.
function driver.slow()
  local slow, compiling = { busy = true, waits = 0 }, {}
  wrap("effect_draft", function(draft, core, effect, plan)
    local before = core:stats().shader_compiles
    local results = table.pack(draft(core, effect, plan))
    compiling[effect] = core:stats().shader_compiles > before
    return table.unpack(results, 1, results.n)
  end)
  wrap("effect_ready", function(_, _, effect)
    return not (slow.busy and compiling[effect])
  end)
  wrap("effect_finish", function(finish, core, effect)
    if slow.busy and compiling[effect] then slow.waits = slow.waits + 1 end
    compiling[effect] = nil
    return finish(core, effect)
  end)
  return slow
end

-- Calls `change(plan)` on each plan, just before the C runtime reads it.
function driver.edit_plan(change)
  wrap("effect_draft", function(draft, core, effect, plan)
    change(plan)
    return draft(core, effect, plan)
  end)
end

-- Passes one part of the GLSL of each effect's emitter of that number through `change`. What comes of that is not
-- mote's, so it is kept from the validator.
function driver.edit(index, name, change)
  environment.set("MOTE_SHADER_DUMP", nil)
  driver.edit_plan(function(plan)
    local part = plan.emitters[index] and plan.emitters[index].parts[name]
    if part then part.code = change(part.code) end
  end)
end

-- Adds GLSL to its motion code, which only a specialised emitter has.
function driver.spoil(index, glsl)
  specialising.always()
  driver.edit(index, "motion", function(code)
    return code .. "\n" .. glsl .. "\n"
  end)
end

function driver.restore()
  environment.set("MOTE_SHADER_DUMP", SHADER_DUMP)
  for name, original in pairs(originals) do
    methods()[name], originals[name] = original, nil
  end
end

return driver
