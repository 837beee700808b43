"""Mind reading: what one agent thinks, in words and as a strategy. No kernel lives here."""
