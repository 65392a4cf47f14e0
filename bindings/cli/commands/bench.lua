--- `mote bench`: runs the cases of scripts/bench/, and prints what they measured.
local Usage = require("bindings.cli.usage")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local mote = require("mote")

local function json_string(text)
  return '"' .. text:gsub('[%c"\\]', function(c)
    return ("\\u%04x"):format(c:byte())
  end) .. '"'
end

local function number_text(number)
  return math.type(number) == "integer" and tostring(number) or ("%.4f"):format(number)
end

local function json_case(result)
  local members = {}
  for index, key in ipairs(collections.sorted_keys(result)) do
    local value = result[key]
    members[index] = ("%s: %s"):format(
      json_string(key),
      type(value) == "string" and json_string(value) or number_text(value)
    )
  end
  return "    { " .. table.concat(members, ", ") .. " }"
end

local function print_case(result)
  local rest = {}
  for _, key in ipairs(collections.sorted_keys(result)) do
    local is_shown = key == "name" or key == "particles" or key == "ms_per_frame" or type(result[key]) == "string"
    if not is_shown then rest[#rest + 1] = key .. "=" .. number_text(result[key]) end
  end
  print(
    ("%-16s %11d particles %10.3f ms   %s"):format(
      result.name,
      result.particles,
      result.ms_per_frame,
      table.concat(rest, " ")
    )
  )
  io.stdout:flush()
end

local function choose(names)
  local all, by_name, chosen = require("scripts.bench.cases"), {}, {}
  for _, case in ipairs(all) do
    by_name[case.name] = case
    if #names == 0 and not case.on_request then chosen[#chosen + 1] = case end
  end
  for index, name in ipairs(names) do
    chosen[index] = by_name[name]
      or Usage.refuse("there is no case %s%s", errors.show(name), errors.suggest(name, by_name))
  end
  return chosen
end

local function run(call, host)
  local cases, probe = choose(call), mote.world()
  local device, results = probe:device(), {}
  probe:destroy()
  local settings = {
    frames = call.frames,
    software = device.software,
    pictures = call.pictures or core.temporary_folder(),
    in_game_context = host.in_game_context,
  }
  function settings.measure_editor(name)
    if host.open_interface then return require("bindings.editor.bench")(name, settings, host.open_interface) end
    io.stderr:write("the editor is left out: it was not built, since ", host.editor_lacks, "\n")
  end
  if not call.json then
    print(("%s; pictures go to %s/mote-bench-NAME.png"):format(device.renderer, settings.pictures))
  end

  for _, case in ipairs(cases) do
    for _, result in ipairs { case.run(case.name, settings) } do
      results[#results + 1] = json_case(result)
      if not call.json then print_case(result) end
    end
    collectgarbage()
  end
  if call.json then
    print(
      ('{\n  "renderer": %s,\n  "cases": [\n%s\n  ]\n}'):format(
        json_string(device.renderer),
        table.concat(results, ",\n")
      )
    )
  end
  return 0
end

---@type mote.Command
return {
  summary = "measure this machine's speed",
  operands = "[NAME...] [OPTIONS]",
  least = 0,
  most = math.huge,
  options = {
    { flag = "--json", help = "print the results as JSON" },
    { flag = "--frames", value = "N", read = Usage.integer(1), help = "frames to time (300, or 30 without a GPU)" },
    { flag = "--pictures", value = "FOLDER", help = "where each case's last frame goes (the temporary folder)" },
  },
  run = run,
}
