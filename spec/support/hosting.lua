-- Puts the rest of a test in a context that mote did not make.
local host = require("host_gl")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local hosting = {}

local contexts, own = {}, nil

-- `options` may have `compatible` and `window`. The new context is current.
function hosting.open(options)
  if not own then
    mote.world():destroy()
    own = host.current()
  end
  contexts[#contexts + 1] = host.open(options and options.compatible, options and options.window)
  host.enter(contexts[#contexts])
  return contexts[#contexts]
end

function hosting.is_es()
  return host.version():find("^OpenGL ES") ~= nil
end

-- For `after_each`. Each context first gets to destroy its worlds and its garbage.
function hosting.close_all()
  collectgarbage()
  for index = #contexts, 1, -1 do
    host.enter(contexts[index])
    test_worlds.destroy_worlds()
    mote.target({ width = 1, height = 1 }):destroy()
    host.enter(own)
    host.close(table.remove(contexts))
  end
end

return hosting
