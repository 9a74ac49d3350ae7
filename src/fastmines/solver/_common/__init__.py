"""What the solver's calls share: reading their arguments, batches, and the reasons for errors."""
