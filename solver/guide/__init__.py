"""Pages to publish: games are solved, become pages and files, and are kept in a folder."""
