from ...python.reasoning.reasoner import Reasoner as Reasoner
