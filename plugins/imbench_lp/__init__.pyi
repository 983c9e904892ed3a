from .goal import GoalProgrammingClassifier as GoalProgrammingClassifier
from .mca import MCAClassifier as MCAClassifier
from .msd import MSDClassifier as MSDClassifier
