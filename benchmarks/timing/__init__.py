"""The parts of `benchmarks.speed`: its inputs, an editor, and the commands that it times."""
