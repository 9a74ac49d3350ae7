"""Small boards in vector lanes. Start with lanes.h."""
