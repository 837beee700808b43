"""Threads and clocks: playing runs in real time, saving them, and keeping within limits."""
