"""What panels are built from: axes, scales, legends and curves."""
