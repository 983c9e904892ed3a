from .classifier import ScorecardClassifier as ScorecardClassifier
