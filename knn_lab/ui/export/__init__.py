"""What a student takes home: a script or a notebook that repeats the page's figure."""
