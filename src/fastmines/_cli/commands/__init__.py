"""The commands. Each is a module with `configure` and `run`, and its help as its docstring."""
