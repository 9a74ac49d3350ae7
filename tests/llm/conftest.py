import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # GEM's own requirements warn as they are imported.
    import gem  # noqa: F401
