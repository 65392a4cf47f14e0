--- The `mote` program. It exits with 0, with 1 when the work fails, and with 2 when the call is wrong.
local Usage = require("bindings.cli.usage")
local errors = require("runtime.base.errors")
local mote = require("mote")

---@class mote.Host
---@field program string
---@field open_window fun(title: string, width: integer, height: integer): mote.Window?, string?
---@field in_game_context fun(width: integer, height: integer, f: function): ... see game_context.h
---@field open_interface? fun(font: string?, size: number): table, mote.ImguiRenderer see ui/imgui_renderer.h
---@field editor_lacks? string why there is none

local NAMES = { "new", "run", "edit", "render", "check", "pack", "import", "script", "bench" }

local function commands()
  local all = {}
  for _, name in ipairs(NAMES) do
    all[name] = require("bindings.cli.commands." .. name)
  end
  return all
end

local function overview()
  local lines = { "mote: GPU particles, scripted in Lua", "", "usage: mote COMMAND [ARGUMENTS]", "" }
  for _, name in ipairs(NAMES) do
    lines[#lines + 1] = ("  %-8s %s"):format(name, commands()[name].summary)
  end
  return table.concat(lines, "\n")
    .. "\n\n`mote COMMAND --help` lists a command's options, and `mote --version` gives the version.\n"
end

local function dispatch(words, host)
  local name = words[1]
  if name == "--version" then
    print("mote " .. mote.version)
  elseif name == "--help" or name == "-h" or name == "help" then
    io.write(overview())
  elseif not name then
    io.stderr:write(overview())
    return 2
  else
    local command = commands()[name]
    if not command then
      Usage.refuse("there is no command %s%s", errors.show(name), errors.suggest(name, commands()))
    end
    local call = Usage.parse(name, command, table.move(words, 2, #words, 1, {}))
    if call then return command.run(call, host) end
    io.write(Usage.help(name, command))
  end
  return 0
end

---@param words string[] the command line, with the program at 0
---@param open_window function
---@param in_game_context function
---@param interface function|string what opens it, or why it was not built
---@return integer status
return function(words, open_window, in_game_context, interface)
  local host = { program = words[0], open_window = open_window, in_game_context = in_game_context }
  if type(interface) == "string" then
    host.editor_lacks = interface
  else
    host.open_interface = interface
  end
  local ok, result = pcall(dispatch, words, host)
  if ok then return result end
  io.stderr:write(tostring(result), "\n")
  return getmetatable(result) == Usage and 2 or 1
end
