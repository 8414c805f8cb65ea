-- Euclid: take a positive multiple of the smaller number from the larger. Play ends at a 0.
--   gamesum solve 'rules("examples/euclid.lua", a=34, b=21)'
-- A position is {larger, smaller}.
local a, b = a or 34, b or 21

local function pair(x, y)
  return {math.max(x, y), math.min(x, y)}
end

local function moves(p)
  local larger, smaller = p[1], p[2]
  local pairs_left = {}
  if smaller > 0 then
    for rest = larger - smaller, 0, -smaller do
      pairs_left[#pairs_left + 1] = pair(rest, smaller)
    end
  end
  return pairs_left
end

return {start = pair(a, b), moves = moves}
