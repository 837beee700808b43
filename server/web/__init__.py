"""Flask pages, Socket.IO events, and the server's start-up."""
