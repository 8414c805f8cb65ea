-- Vertex geography: move a token along an arc, never to a vertex that it has been on.
--   gamesum solve 'rules("examples/geography.lua", arcs={[1,2],[2,3],[3,1],[3,4]}, from=1)'
-- A position is the token's vertex, and then the vertices that it has left, rising.
local arcs = arcs or {{1, 2}, {1, 3}, {2, 3}, {3, 4}, {4, 1}, {4, 5}, {5, 2}}

local function moves(p)
  local visited, left = {}, {table.unpack(p)}
  for _, vertex in ipairs(p) do visited[vertex] = true end
  table.sort(left)

  local positions = {}
  for _, arc in ipairs(arcs) do
    if arc[1] == p[1] and not visited[arc[2]] then
      positions[#positions + 1] = {arc[2], table.unpack(left)}
    end
  end
  return positions
end

return {start = {from or 1}, moves = moves}
