# Test with: most-visited judge mine.py
import sys


# 8<
def mostVisited(n: int, sprints: list[int]) -> int:
    """Return the lowest of the positions 1 to n with the most visits.

    Each adjacent pair of sprints is a leg, which visits every position
    between its ends once, both ends included.
    """
    raise NotImplementedError("write mostVisited")


# 8<
if __name__ == "__main__":
    n, count, *sprints = map(int, sys.stdin.read().split())
    print(mostVisited(n, sprints))
