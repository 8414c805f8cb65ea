-- Take 1 to 10 tokens from a heap of n: ten moves a position.
local function moves(heap)
  local left = {}
  for take = 1, math.min(10, heap) do
    left[take] = heap - take
  end
  return left
end

return {start = n, moves = moves}
