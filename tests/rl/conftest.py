import torch

torch.set_num_threads(1)  # The networks are so small that threads would only slow them.
