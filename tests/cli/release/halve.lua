local function moves(p)
  local positions = {}
  if p > 0 then table.insert(positions, p - 1) end
  if p > 0 and p % 2 == 0 then table.insert(positions, p // 2) end
  return positions
end

return {start = n, moves = moves}
