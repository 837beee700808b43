"""Models and variants that users write, and what makes them follow the protocol."""
