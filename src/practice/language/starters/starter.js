// Test with: most-visited judge mine.js

// 8<
/**
 * Returns the lowest of the positions 1 to n with the most visits.
 *
 * Each adjacent pair of sprints is a leg, which visits every position
 * between its ends once, both ends included.
 *
 * @param {number} n
 * @param {number[]} sprints
 * @returns {number}
 */
function mostVisited(n, sprints) {
  throw new Error("write mostVisited");
}
// 8<

let input = "";
process.stdin.on("data", (chunk) => (input += chunk));
process.stdin.on("end", () => {
  const numbers = input.trim().split(/\s+/).map(Number);
  const answer = mostVisited(numbers[0], numbers.slice(2));
  console.log(JSON.stringify(answer));
});
