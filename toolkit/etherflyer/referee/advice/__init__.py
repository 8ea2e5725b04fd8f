"""What the referee adds to a ruling: repairs, better shots, ties that matter and reach."""
