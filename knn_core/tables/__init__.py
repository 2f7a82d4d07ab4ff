"""From a user's file to a tested model: `table` reads, `problem` chooses, `evaluation` scores."""
