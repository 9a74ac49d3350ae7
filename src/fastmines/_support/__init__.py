"""What every layer shares: cell values, argument checks, seeds and interruption."""
