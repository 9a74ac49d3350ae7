from .._python.table import Table as Table
