"""One command a file. Each imports its machinery when it runs, so that the menu opens quickly."""
