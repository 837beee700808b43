"""What leaves or enters the program: save files, links, tables and messages for pages."""
