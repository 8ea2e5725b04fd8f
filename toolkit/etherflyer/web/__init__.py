"""The page: each route reads its input, calls one service function and shows the result."""
