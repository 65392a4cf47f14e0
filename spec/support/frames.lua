-- Plays a world in frames of any length.
local frames = {}

-- `update` cuts a frame of over a quarter of a second short, and `advance` does not.
function frames.run(world, seconds, hertz)
  for _ = 1, math.floor(seconds * hertz + 0.5) do
    world[hertz < 4 and "advance" or "update"](world, 1 / hertz)
  end
end

return frames
