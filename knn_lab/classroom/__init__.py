"""The class together: the teacher leads, and the room follows and answers."""
