from ..python.cpu import choose_vector_path as choose_vector_path
