"""The parts of a picture other than its panels."""
