-- What differs for a spec between Linux and Windows.
local platform = {}

platform.IS_WINDOWS = package.config:sub(1, 1) == "\\"

-- Each is the reason to skip a spec that needs the thing, or else false.
platform.LACKS_LINKS = platform.IS_WINDOWS and "Wine makes no links or junctions"
platform.LACKS_MODES = platform.IS_WINDOWS and "files on Windows have no modes"

function platform.sleep(seconds)
  require("system").sleep(seconds)
end

return platform
