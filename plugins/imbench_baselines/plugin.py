"""Registers the comparators and the samplers."""

from imbench import Method, Sampler, hookimpl
from imbench_baselines import spaces

PLAIN = [
    Method(
        "majority",
        "sklearn.dummy:DummyClassifier",
        params={"strategy": "prior"},
        encoding="ordinal",
        description="Always the larger class: the floor for every other method",
        citation="Pedregosa et al. (2011), Scikit-learn: machine learning in Python",
        shortlist=True,
    ),
    Method(
        "logistic",
        "sklearn.linear_model:LogisticRegression",
        params=spaces.LOGISTIC,
        space=spaces.logistic,
        description="Unweighted logistic regression with an L2 penalty",
        citation="Cox (1958), The regression analysis of binary sequences",
        shortlist=True,
    ),
    Method(
        "cart",
        "sklearn.tree:DecisionTreeClassifier",
        space=spaces.cart,
        description="An unweighted classification tree",
        citation="Breiman et al. (1984), Classification and Regression Trees",
    ),
    Method(
        "mlp",
        "sklearn.neural_network:MLPClassifier",
        params={"hidden_layer_sizes": (16,), "solver": "lbfgs", "max_iter": 100, "alpha": 0.1},
        space=spaces.mlp,
        description="A neural network with one hidden layer",
        citation="Rumelhart et al. (1986), Learning representations by back-propagating errors",
    ),
]

COST_SENSITIVE = [
    Method(
        "logistic-cost",
        "sklearn.model_selection:FixedThresholdClassifier",
        params=spaces.logistic_cost_defaults,
        space=spaces.logistic_cost,
        description="Logistic regression cut at the threshold that the costs imply",
        citation="Hand and Vinciotti (2003), Choosing k for two-class nearest neighbour "
        "classifiers with unbalanced classes",
        shortlist=True,
    ),
    Method(
        "logistic-boundary",
        "imbench_baselines.boundary:BoundaryLogisticClassifier",
        params=spaces.logistic_boundary_defaults,
        space=spaces.logistic_boundary,
        description="Logistic regression refitted with more weight near the cost threshold",
        citation="Vinciotti and Hand (2003), Scorecard construction with unbalanced class sizes",
    ),
]

ENSEMBLES = [
    Method(
        "random-forest",
        "sklearn.ensemble:RandomForestClassifier",
        space=spaces.random_forest,
        description="A random forest of 100 trees, with class weights among its options",
        citation="Breiman (2001), Random forests",
        shortlist=True,
    ),
    Method(
        "gradient-boosting",
        "imbench_baselines.gradient_boosting:GradientBoosting",
        params=spaces.level_columns,
        space=spaces.gradient_boosting,
        encoding="ordinal",
        description="Histogram gradient boosting, with class weights among its options",
        citation="Friedman (2001), Greedy function approximation: a gradient boosting machine",
        shortlist=True,
    ),
    Method(
        "balanced-forest",
        "imblearn.ensemble:BalancedRandomForestClassifier",
        space=spaces.balanced_forest,
        description="A random forest whose trees draw equally from both classes",
        citation="Chen, Liaw and Breiman (2004), Using random forest to learn imbalanced data",
        shortlist=True,
    ),
    Method(
        "easy-ensemble",
        "imbench_baselines.easy_ensemble:EasyEnsemble",
        space=spaces.adaboost,
        description="AdaBoost on each of ten balanced subsets, averaged",
        citation="Liu, Wu and Zhou (2009), Exploratory undersampling for class-imbalance learning",
    ),
    Method(
        "rusboost",
        "imbench_baselines.rusboost:RUSBoostClassifier",
        space=spaces.adaboost,
        description="AdaBoost that undersamples the majority in every round",
        citation="Seiffert et al. (2010), RUSBoost: a hybrid approach to alleviating class "
        "imbalance",
    ),
    Method(
        "self-paced",
        "imbench_baselines.self_paced:SelfPacedClassifier",
        space=spaces.self_paced,
        description="Trees on balanced samples of ever harder majority rows",
        citation="Liu et al. (2020), Self-paced ensemble for highly imbalanced massive data "
        "classification",
        shortlist=True,
    ),
]

RANDOM_SAMPLING = (
    "Batista, Prati and Monard (2004), A study of the behavior of several methods for balancing "
    "machine learning training data"
)

SAMPLERS = [
    Sampler(
        "ros",
        "imbench_baselines.samplers:OverSampler",
        space=spaces.ratio,
        description="Repeats random minority rows",
        citation=RANDOM_SAMPLING,
    ),
    Sampler(
        "rus",
        "imbench_baselines.samplers:UnderSampler",
        space=spaces.ratio,
        description="Drops random majority rows",
        citation=RANDOM_SAMPLING,
    ),
    Sampler(
        "smote",
        "imbench_baselines.samplers:SMOTE",
        params=spaces.level_columns,
        space=spaces.smote,
        description="Adds minority rows between neighbours, keeping levels whole",
        citation="Chawla et al. (2002), SMOTE: synthetic minority over-sampling technique",
    ),
]


@hookimpl
def imbench_methods() -> list[Method]:
    return [*PLAIN, *COST_SENSITIVE, *ENSEMBLES]


@hookimpl
def imbench_samplers() -> list[Sampler]:
    return SAMPLERS
