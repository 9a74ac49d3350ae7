"""Games, batches and episodes. Start with game.pyx."""
