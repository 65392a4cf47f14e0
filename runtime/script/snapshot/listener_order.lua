--- A world's listeners hear in the order of their ages. The game's own are not saved, so each of the others is saved with
--- the number of the game's that come after it.
local listener_order = {}

--- Gives the records of the world's listeners their `followers`.
---@param world mote.World
---@param records table<table, table> of those that are saved
function listener_order.save(world, records)
  for _, set in pairs(world._listeners) do
    local all, followers = set:append_to {}, 0
    for index = #all, 1, -1 do
      local record = records[all[index]]
      if record then record.followers = followers end
      followers = followers + (record and 0 or 1)
    end
  end
end

--- Moves the game's listeners in among the restored ones, which have been added behind them.
---@param world mote.World
---@param records table<table, table> of those that have been restored
function listener_order.restore(world, records)
  for _, set in pairs(world._listeners) do
    local games, restored, moved = {}, {}, 0
    for _, each in ipairs(set:append_to {}) do
      table.insert(records[each] and restored or games, each)
      set:remove(each)
    end
    local function add_games(last)
      for index = moved + 1, last do
        set:add(games[index])
      end
      moved = math.max(moved, last)
    end
    for _, each in ipairs(restored) do
      add_games(#games - (records[each].followers or 0))
      set:add(each)
    end
    add_games(#games)
  end
end

return listener_order
