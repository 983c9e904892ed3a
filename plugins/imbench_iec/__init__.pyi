from .classifier import IECClassifier as IECClassifier
