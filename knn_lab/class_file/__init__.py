"""What a class has done, in one SQLite file that all workers share. Only `--classroom` opens it."""
