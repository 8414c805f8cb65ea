-- Cram: place a domino, either way round, on two empty squares of a board.
--   gamesum solve 'rules("examples/cram.lua", rows=4, cols=5)'
-- A position is the board row by row, as in "##./...": "." is empty and "#" is covered.
local rows, cols = rows or 3, cols or 4

local function cover(board, square)
  return board:sub(1, square - 1) .. "#" .. board:sub(square + 1)
end

local function moves(board)
  local boards = {}
  for square in board:gmatch("()%.") do
    for _, other in ipairs({square + 1, square + cols + 1}) do  -- to the right, and below
      if board:sub(other, other) == "." then
        boards[#boards + 1] = cover(cover(board, square), other)
      end
    end
  end
  return boards
end

return {start = ("."):rep(cols):rep(rows, "/"), moves = moves}
