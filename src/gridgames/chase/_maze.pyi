from gridgames._testdata.dice import Dice
from gridgames._testdata.sampling import Stack

def carve_mazes(dice: Dice, boards: Stack) -> None: ...
