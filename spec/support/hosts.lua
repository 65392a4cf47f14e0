-- Runs the programs of tools/cmake/spec_hosts.cmake.
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local hosts = {}

hosts.BUILD = program.PATH:match("^(.*)/")

-- Runs a shell command in `folder`, with no display. Gives { status, out, err }.
function hosts.shell(folder, command)
  local line = "cd %s && (unset DISPLAY WAYLAND_DISPLAY; %s) </dev/null >stdout 2>stderr"
  local _, _, status = os.execute(line:format(scratch.quote(folder.root), command))
  return { status = status, out = folder:read("stdout"), err = folder:read("stderr") }
end

-- `arguments` is for the shell.
function hosts.run(folder, name, arguments)
  return hosts.shell(folder, ("%s %s"):format(scratch.quote(hosts.BUILD .. "/" .. name), arguments or ""))
end

return hosts
