-- The part of luasystem that busted uses, for Windows. There `os.clock` counts the time since the program started.
local function sleep(seconds)
  require("windows_files").sleep(seconds)
end

return { gettime = os.time, monotime = os.clock, sleep = sleep }
