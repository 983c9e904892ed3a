"""What the first release's pickled models name. Each becomes today's model as it is loaded."""

from dataclasses import replace
from typing import Any

import cloudpickle
import numpy as np

from imbench.data.stakes import Stakes
from imbench.deployment import model
from imbench.deployment.recipe import Recipe
from imbench.evaluation.blend import Blend, Member
from imbench.evaluation.fitted import Fitted


def _unpickle_recipe(parts: bytes) -> Recipe:
    contender, schema, labels, cost_ratio = cloudpickle.loads(parts)
    if cost_ratio:
        schema = replace(schema, stakes=Stakes(cost_matrix=np.array([[0, 1], [cost_ratio, 0]])))
    return Recipe(contender.name, Blend((Member(contender.name, contender),)), schema, labels)


class RefittedClassifier(model.Model):
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__class__ = model.Model
        self.__init__(  # type: ignore[misc]
            *(state[name] for name in ("recipe", "params", "threshold", "random_state"))
        )
        if "estimator_" in state:
            self.fits_ = ((Fitted((state["encoder_"],), (state["estimator_"],), n_classes=2),),)
