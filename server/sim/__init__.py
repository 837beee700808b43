"""The models, and the little that they share. Nothing here knows of servers, threads or clocks."""
