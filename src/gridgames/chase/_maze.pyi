import numpy as np
from numpy.typing import NDArray

from gridgames._testdata.dice import Dice

def maze_walls(dice: Dice, count: int, rows: int, columns: int) -> NDArray[np.bool_]: ...
