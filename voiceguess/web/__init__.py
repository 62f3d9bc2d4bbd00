"""This package holds the browser's page, and the server that plays one game for each tab."""
