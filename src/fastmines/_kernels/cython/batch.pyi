from ..python.batch import BatchCore as BatchCore
