from .with_ebm import EBM as EBM
from .with_tabicl import TabICL as TabICL
from .with_tabm import TabM as TabM
