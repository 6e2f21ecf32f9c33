"""What the page draws of a game: a scene, and the beats that change it."""
