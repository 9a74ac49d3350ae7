"""Games, batches and episodes."""
