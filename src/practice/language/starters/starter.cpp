// Test with: most-visited judge mine.cpp
#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <vector>

// 8<
// Returns the lowest of the positions 1 to n with the most visits.
//
// Each adjacent pair of sprints is a leg, which visits every position
// between its ends once, both ends included.
int mostVisited(int n, const std::vector<int>& sprints) {
    throw std::logic_error("write mostVisited");
}
// 8<

int main() {
    std::ios::sync_with_stdio(false);
    int n, count;
    std::cin >> n >> count;
    std::vector<int> sprints(count);
    for (int& sprint : sprints) std::cin >> sprint;
    std::cout << mostVisited(n, sprints) << "\n";
}
