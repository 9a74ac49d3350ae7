from ..python.tuning import describe_guesses as describe_guesses
