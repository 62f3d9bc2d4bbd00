"""The game in a browser: the page, and the server that plays one game for each of its tabs."""
