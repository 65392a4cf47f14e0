--- Spreads long work over several frames. The work runs in a coroutine, and calls `slices.pause` wherever it can stop.
local slices = {}

--- The coroutine that is being run, and what tells whether its time is up.
---@type thread?, (fun(): boolean)?
local current, is_over

--- Runs the coroutine until it ends or pauses. It raises what the coroutine raises.
---@param thread thread
---@param is_time_up? fun(): boolean with none, it does not pause
---@return boolean ended
function slices.resume(thread, is_time_up)
  local outer, outer_is_over = current, is_over
  current, is_over = thread, is_time_up
  local ok, raised = coroutine.resume(thread)
  current, is_over = outer, outer_is_over
  if not ok then error(raised, 0) end
  return coroutine.status(thread) == "dead"
end

--- What tells whether the slice that is running is over. It is nil outside one, and in one that may not pause.
---@return (fun(): boolean)?
function slices.timer()
  return coroutine.running() == current and coroutine.isyieldable() and is_over or nil
end

--- Leaves the rest for a later frame, if this slice is over.
---@param needs_whole_slice? boolean what follows is long, and should start a slice of its own
function slices.pause(needs_whole_slice)
  local is_time_up = slices.timer()
  if is_time_up and (needs_whole_slice or is_time_up()) then coroutine.yield() end
end

return slices
