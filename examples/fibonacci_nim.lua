-- Fibonacci Nim: the first move takes any number of tokens but all, and each later move takes
-- at most twice as many as the move before.
--   gamesum solve 'rules("examples/fibonacci_nim.lua", n=20)'
-- A position is {tokens left, the most that may be taken}.
local n = n or 20

local function moves(p)
  local tokens, most = p[1], p[2]
  local positions = {}
  for take = 1, most do
    local left = tokens - take
    positions[take] = {left, math.min(2 * take, left)}
  end
  return positions
end

return {start = {n, math.max(n - 1, 0)}, moves = moves}
