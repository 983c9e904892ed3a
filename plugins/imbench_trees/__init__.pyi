from .ccpdt import CCPDTClassifier as CCPDTClassifier
from .hddt import HDDTClassifier as HDDTClassifier
from .hdrf import HDRFClassifier as HDRFClassifier
